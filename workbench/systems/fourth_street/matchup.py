"""From the count to a result code: pitch and guess, the matchup, who wins it, and the winner's column."""

from __future__ import annotations

from typing import NamedTuple

from workbench.baseball.diamond import COUNTS, POSITION_NAMES, Count
from workbench.chance import D20, D100, TWO_D6, Dice, stage
from workbench.systems.fourth_street import codes
from workbench.systems.fourth_street.card import MATCHUPS
from workbench.systems.fourth_street.charts import Selector
from workbench.systems.fourth_street.duel import PARK, POWER, VS_PITCHER, Column, Grades, Reading

PITCH_NAMES = {"fast": "fastball", "breaking": "breaking ball"}

_UNCONTESTED = {POWER: Reading(POWER, True), PARK: Reading(PARK, False)}
#: The pitch matters only when the pitcher's own column is read, so all other readings merge.
_READINGS = {
    (matchup, wins, pitch): Reading(matchup, wins, pitch if matchup == VS_PITCHER and not wins else "")
    for matchup in range(len(MATCHUPS))
    for wins in (True, False)
    for pitch in PITCH_NAMES
}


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
def _pitch_and_guess(dice: Dice, selector: Selector, difference: int, pitch: str, guess: str) -> tuple[str, int]:
    """The pitch, and what the guess adds to the batter's grades. With the runners sent he does not guess."""
    row = selector.row(difference)
    if pitch == "selector" or guess == "selector":
        selector.consult(dice)
    if pitch == "selector":
        pitch = "fast" if dice.roll(D20, "the pitch").at_most(row.fast) else "breaking"
        if dice.explaining:
            dice.note("A fastball on 1-{}: it is a {}.", row.fast, PITCH_NAMES[pitch])
    if guess == "none":
        dice.note("With the runners going, the pitcher wins the guess: -1.")
        return pitch, -1
    if guess == "selector":
        guess = "fast" if dice.roll(TWO_D6, "the guess").among(row.guess_fast) else "breaking"
    bonus = 2 if guess == pitch else -2
    if dice.explaining:
        dice.note("The batter sits on the {}: {:+}.", PITCH_NAMES[guess], bonus)
    return pitch, bonus


def _matchup(dice: Dice, grades: Grades) -> int:
    matchup = dice.roll(D100, "the matchup").band(grades.match)
    if dice.explaining:
        dice.cell("pitcher", f"{grades.key}.match.{MATCHUPS[matchup]}")
    return matchup


def _batter_wins(dice: Dice, number: int) -> bool:
    wins = dice.roll(D20, "who wins").at_most(number)
    if dice.explaining:
        dice.note("The batter needs {} or less: the {} wins.", number, "batter" if wins else "defense")
    return wins


@stage
def contest(dice: Dice, grades: Grades, ahead: int, selector: Selector, pitch: str, guess: str) -> Reading:
    """Whose column is read, with the dice thrown in the rulebook's order."""
    pitch, guess_bonus = _pitch_and_guess(dice, selector, grades.defense[VS_PITCHER] - grades.breaking, pitch, guess)
    matchup = _matchup(dice, grades)
    if matchup in _UNCONTESTED:
        dice.note("{}: there is no contest.", "Power" if matchup == POWER else "The ballpark")
        return _UNCONTESTED[matchup]
    batter, defender = grades.batter[matchup], grades.defender(matchup, pitch)
    number = batter + ahead + guess_bonus - defender
    if dice.explaining:
        rival = f"pitcher's {PITCH_NAMES[pitch]}" if matchup == VS_PITCHER else POSITION_NAMES[matchup - 1]
        sums = f"{batter} {ahead:+} (count) {guess_bonus:+} (guess) - {defender}"
        dice.note("Against the {}: {} = {}.", rival, sums, number)
    return _READINGS[matchup, _batter_wins(dice, number), pitch]


class Approach(NamedTuple):
    """All that comes before the matchup, for a calculator."""

    #: The count, or the pitcher's and the batter's count columns if it is still to be rolled.
    at: Count | tuple[tuple[int, ...], tuple[int, ...]]
    selector: Selector
    difference: int
    pitch: str
    guess: str


@stage
def open_contest(dice: Dice, grades: Grades, approach: Approach, against: int | None) -> Reading:
    """`contest` with the matchup rolled first. The odds are the same, and equal grades share their work."""
    matchup = _matchup(dice, grades) if against is None else against
    if matchup in _UNCONTESTED:
        return _UNCONTESTED[matchup]
    fast, breaking = (grades.batter[matchup] - grades.defender(matchup, pitch) for pitch in PITCH_NAMES)
    return _READINGS[matchup, *_settled(dice, approach, fast, breaking)]


@stage
def _settled(dice: Dice, approach: Approach, fast: int, breaking: int) -> tuple[bool, str]:
    """Who wins and on which pitch, given the batter's grade less the defender's for each pitch."""
    pitch, bonus = _edge(dice, approach)
    return _batter_wins(dice, bonus + (fast if pitch == "fast" else breaking)), pitch


@stage
def _edge(dice: Dice, approach: Approach) -> tuple[str, int]:
    at, selector, difference, pitch, guess = approach
    count = at if isinstance(at, Count) else roll_count(dice, *at)
    pitch, guess_bonus = _pitch_and_guess(dice, selector, difference, pitch, guess)
    return pitch, count_bonus(count) + guess_bonus


def count_bonus(count: Count) -> int:
    return count.balls - count.strikes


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
