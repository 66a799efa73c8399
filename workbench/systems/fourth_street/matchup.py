"""From the count to a result code: pitch and guess, the matchup, who wins it, and the winner's column."""

from __future__ import annotations

from typing import NamedTuple

from workbench.baseball.diamond import COUNTS, POSITION_NAMES, POSITIONS, Count
from workbench.baseball.situation import Situation
from workbench.chance import D20, D100, TWO_D6, Dice, stage
from workbench.files.library import stock
from workbench.systems.fourth_street import codes
from workbench.systems.fourth_street.calls import PLAYING_IN
from workbench.systems.fourth_street.card import MATCHUPS, Glove, Hitting, Pitches
from workbench.systems.fourth_street.charts import OutOfPosition, Selector

PITCHER, CENTER_FIELDER = 1, 8
POWER, VS_PITCHER, PARK = (MATCHUPS.index(name) for name in ("Pw", "vsP", "Prk"))
PITCH_NAMES = {"fast": "fastball", "breaking": "breaking ball"}


class Conditions(NamedTuple):
    """What a game's history adds to the grades, and to the depth of a long drive."""

    batting: int = 0
    pitching: int = 0
    fielding: int = 0
    wind: int = 0


FRESH = Conditions()


class Grades(NamedTuple):
    """Both sides' grades for each matchup, in the order of the match column."""

    match: tuple[int, ...]
    batter: tuple[int, ...]
    #: The pitcher's own place holds his fastball.
    defense: tuple[int, ...]
    breaking: int
    #: Where the match column is on the pitcher's card.
    key: str


class Reading(NamedTuple):
    """Whose column is read. `matchup` is a place in the match column, and for a fielder is his number."""

    matchup: int
    batter_wins: bool
    pitch: str = ""


class Column(NamedTuple):
    owner: str
    key: str
    codes: tuple[int, ...]
    #: The fielder who completes a code, and who makes an error.
    fielder: int
    #: The chart that it comes from, for a fielder who is out of position.
    chart: OutOfPosition | None = None


@stage
def roll_count(dice: Dice, pitcher: tuple[int, ...], batter: tuple[int, ...]) -> Count:
    roll = dice.roll(D100, "the count")
    row, owner, table = roll.band(pitcher), "pitcher", "pitching"
    if row == len(pitcher):
        row, owner, table = roll.band(batter), "batter", "batting"
    if dice.explaining:
        dice.note("The {}'s count column reads {}.", owner, COUNTS[row])
        dice.cell(owner, f"{table}.counts.{COUNTS[row]}")
    return COUNTS[row]


@stage
def pitch_and_guess(dice: Dice, selector: Selector, difference: int, pitch: str, guess: str) -> tuple[str, int]:
    """The pitch, and what the guess adds to the batter's grades. With the runners sent he does not guess."""
    row = selector.row(difference)
    if pitch == "selector":
        pitch = "fast" if dice.roll(D20, "the pitch").at_most(row.fast) else "breaking"
        selector.consult(dice)
        dice.note("A fastball on 1-{}: it is a {}.", row.fast, PITCH_NAMES[pitch])
    if guess == "none":
        dice.note("With the runners going, the pitcher wins the guess: -1.")
        return pitch, -1
    if guess == "selector":
        guess = "fast" if dice.roll(TWO_D6, "the guess").among(row.guess_fast) else "breaking"
        selector.consult(dice)
    bonus = 2 if guess == pitch else -2
    dice.note("The batter sits on the {}: {:+}.", PITCH_NAMES[guess], bonus)
    return pitch, bonus


#: Balls less strikes, or the two count columns if the count is still to be rolled.
Ahead = int | tuple[tuple[int, ...], tuple[int, ...]]


@stage
def edge(dice: Dice, ahead: Ahead, selector: Selector, difference: int, pitch: str, guess: str) -> tuple[str, int]:
    """The pitch, and what the count and the guess together add to the batter's grades."""
    if not isinstance(ahead, int):
        ahead = _ahead(dice, *ahead)
    pitch, bonus = pitch_and_guess(dice, selector, difference, pitch, guess)
    dice.note("The count adds {:+}, for {:+} in all.", ahead, ahead + bonus)
    return pitch, ahead + bonus


@stage
def _ahead(dice: Dice, pitcher: tuple[int, ...], batter: tuple[int, ...]) -> int:
    count = roll_count(dice, pitcher, batter)
    return count.balls - count.strikes


@stage
def contest(
    dice: Dice, grades: Grades, ahead: Ahead, selector: Selector, pitch: str, guess: str, against: int | None
) -> Reading:
    match, batter, defense, breaking, _ = grades
    pitch, bonus = edge(dice, ahead, selector, defense[VS_PITCHER] - breaking, pitch, guess)
    matchup = dice.roll(D100, "the matchup").band(match) if against is None else against
    if dice.explaining:
        dice.cell("pitcher", f"{grades.key}.match.{MATCHUPS[matchup]}")
    if matchup in (POWER, PARK):
        dice.note("{}: there is no contest.", "Power" if matchup == POWER else "The ballpark")
        return _UNCONTESTED[matchup]
    if matchup != VS_PITCHER:
        pitch = ""
    against_him = breaking if pitch == "breaking" else defense[matchup]
    number = batter[matchup] + bonus - against_him
    if dice.explaining:
        rival = f"the pitcher's {PITCH_NAMES[pitch]}" if pitch else f"the {POSITION_NAMES[matchup - 1]}"
        dice.note("Against {}: {} {:+} - {} = {}.", rival, batter[matchup], bonus, against_him, number)
    wins = dice.roll(D20, "who wins").at_most(number)
    if dice.explaining:
        dice.note("The batter needs {} or less: the {} wins.", number, "batter" if wins else "defense")
    return _READINGS[matchup, wins, "" if wins else pitch]


_UNCONTESTED = {POWER: Reading(POWER, True), PARK: Reading(PARK, False)}
_READINGS = {
    (matchup, wins, pitch): Reading(matchup, wins, pitch)
    for matchup in range(len(MATCHUPS))
    for wins in (True, False)
    for pitch in ("", "fast", "breaking")
}


@stage
def read(dice: Dice, column: Column) -> int:
    """The result code from a column."""
    roll = dice.roll(TWO_D6, "the result")
    printed = roll.read(column.codes)
    code = codes.completed(printed, column.fielder)
    if column.chart:
        column.chart.consult(dice)
    if dice.explaining:
        in_the_field = not column.key.startswith(("batting", "pitching"))
        owner = POSITION_NAMES[column.fielder - 1] if in_the_field else column.owner
        name = "fielding" if in_the_field else column.key.rpartition(".")[2].replace("_", "-")
        gains = "" if code == printed else f", and the fielder's number makes it {code}"
        dice.note("The {}'s {} column reads {}{}.", owner, name, printed, gains)
        dice.cell(column.owner, f"{column.key}.codes.{roll.face()}")
    return code


def lowered(grade: int, change: int) -> int:
    """A pitching or fielding grade after fatigue and the weather, which take none below 1."""
    return max(grade + change, min(grade, 1))


class Duel:
    """One batter against one defense: the columns that face each other."""

    def __init__(self, s: Situation) -> None:
        self.rules = s.rules
        self.batter, self.pitcher, self.fielders = s.batter, s.pitcher, s.fielders
        self.conditions: Conditions = s.conditions or FRESH
        self.side: str = s.batter.side_against(s.pitcher.throws)
        key, hitting = s.batter.batting.against(s.pitcher.throws)
        self.hitting: Hitting = hitting
        self.batting_key = f"batting.{key}"
        key = "vs_left" if self.side == "L" else "vs_right"
        self.pitches: Pitches = getattr(s.pitcher.pitching, key)
        self.pitching_key = f"pitching.{key}"
        self.gloves = tuple(lowered(glove(s, number).grade, self.conditions.fielding) for number in range(1, 10))
        self._grades: dict[tuple[str, int], Grades] = {}
        self._columns: dict[Reading, Column] = {}

    def grades(self, infield: str = "back", charge: int = 0) -> Grades:
        """An infielder who plays in gives the batter 3, and one who charges 5."""
        if (infield, charge) not in self._grades:
            hitting, pitches, conditions = self.hitting, self.pitches, self.conditions
            playing_in = PLAYING_IN.get(infield, ())
            infielders = [
                hitting.infield.grade + (5 if number == charge else 3 if number in playing_in else 0)
                for number in codes.INFIELD
            ]
            batter = [0, *infielders, *[hitting.outfield.grade] * 3, hitting.pitcher.grade]
            self._grades[infield, charge] = Grades(
                pitches.match,
                tuple(grade + conditions.batting for grade in batter),
                (0, *self.gloves, lowered(pitches.fast.grade, conditions.pitching)),
                lowered(pitches.breaking.grade, conditions.pitching),
                self.pitching_key,
            )
        return self._grades[infield, charge]

    def column(self, reading: Reading) -> Column:
        return self._columns.get(reading) or self._columns.setdefault(reading, self._column(reading))

    def _column(self, reading: Reading) -> Column:
        matchup, batter_wins, pitch = reading
        fielder = PITCHER if matchup == VS_PITCHER else CENTER_FIELDER if matchup == POWER else matchup
        if batter_wins:
            name = {POWER: "power", VS_PITCHER: "pitcher"}.get(matchup, "infield" if matchup < 7 else "outfield")
            return Column("batter", f"{self.batting_key}.{name}", getattr(self.hitting, name).codes, fielder)
        if matchup == VS_PITCHER:
            return Column("pitcher", f"{self.pitching_key}.{pitch}", getattr(self.pitches, pitch).codes, fielder)
        return fielding_column(self, fielder)


_DUELS: dict[tuple[object, ...], Duel] = {}


def duel(s: Situation) -> Duel:
    key = (s.batter, s.pitcher, s.fielders, s.rules, s.conditions)
    found = _DUELS.get(key)
    if found is None:
        if len(_DUELS) >= 512:
            _DUELS.clear()
        found = _DUELS[key] = Duel(s)
    return found


def glove(s: Situation | Duel, number: int) -> Glove:
    """The fielder at a position. A pitcher whose card has no fielding column is an average one."""
    if number != PITCHER:
        found: Glove = s.fielders[number]
        return found
    found = s.pitcher.glove("P")
    if not found.codes:
        found = stock("fourth_street", "average_defense").glove("P")._replace(key="")
    return found


def fielding_column(s: Situation | Duel, number: int) -> Column:
    fielder, position = glove(s, number), POSITIONS[number - 1]
    if fielder.codes is None:
        chart = s.rules.charts["out_of_position"]
        return Column(position, "", chart.columns[position], number, chart)
    owner = "pitcher" if number == PITCHER and fielder.key else position
    return Column(owner, f"fielding.positions.{fielder.key}", fielder.codes, number)
