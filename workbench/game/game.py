"""A game that is played one step at a time, by the seed's dice or a person's."""

from __future__ import annotations

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from workbench.baseball.diamond import SIDES
from workbench.baseball.dugout import role_of
from workbench.baseball.log import Entry, Log
from workbench.baseball.rules import Rules
from workbench.baseball.side import Change
from workbench.baseball.start import starting_state
from workbench.baseball.state import State
from workbench.baseball.step import Setting, Step, take_step
from workbench.chance import Note, OutOfFaces, ScriptedDice, SeededDice
from workbench.drawing import Drawn
from workbench.errors import InputError, hint, one_of, shown, whole
from workbench.files import disk
from workbench.files.card import Card
from workbench.files.team import Team
from workbench.game.line_score import Line, line_score
from workbench.game.pending import Pending
from workbench.game.seats import PERSON, Person, Unanswered, read_faces, read_managers
from workbench.odds.fixture import Fixture

if TYPE_CHECKING:
    import pandas as pd

    from workbench.game.box_score import BoxScore

MOST_STEPS_IN_A_HALF = 2000
MOST_INNINGS = 1000

#: For each place that `play` can stop: what changes when it is reached.
_STOPS: Mapping[str, Callable[[State], object]] = {
    "batter": lambda state: state.turns,
    "half": lambda state: (state.inning, state.half),
    "inning": lambda state: state.inning,
    "end": lambda state: None,
}


class Game(Drawn):
    """Each step has its own dice, keyed by the seed and the batter's turn, so an edit changes only what it touches.

    `dice` is a list of faces, or "person"; when they run out, the game waits for the next. `managers` gives
    a side "person" or a function. `start` is a situation: inning, half, outs, bases, score, count, batters.
    """

    def __init__(
        self,
        away: Team,
        home: Team,
        seed: int | None = None,
        *,
        rules: Rules | None = None,
        dice: Iterable[int] | str | None = None,
        managers: Any = None,
        start: Mapping[str, Any] | None = None,
    ) -> None:
        self._fixture = Fixture.of(away, home, rules)
        self.away, self.home, self.rules = away, home, self._fixture.rules
        self.seed = secrets.randbelow(10**9) if seed is None else whole("seed", seed, 0, 2**128)
        self._first = self._state = starting_state(self._fixture.sides, self.rules, start)
        self._start = None if start is None else dict(start)
        self._entries: list[Entry] = []
        #: The faces still to be rolled, the next one last, and how many of them each entry took.
        self._script: list[Any] | None = None
        self._taken: list[int] = []
        #: What a person has thrown and decided in the step under way.
        self._thrown: list[int] = []
        self._answers: dict[str, str | None] = {}
        self._pending: Pending | None = None
        self.hand_over(dice=dice, managers=managers)

    def hand_over(
        self, *, dice: Iterable[int] | str | None = None, managers: Any = None, asks: Iterable[str] | None = None
    ) -> None:
        """Set who throws and who manages from here on. `asks` limits the topics that a person is asked about."""
        topics = [topic.name for topic in self.rules.system.topics]
        asked = None if asks is None else frozenset(one_of("asks", each, topics) for each in asks)
        faces, self._managers, self._asks = read_faces(dice), read_managers(managers), asked
        self._script = None if faces is None else faces[::-1]
        self._plain = self._setting({})
        self._pending = None

    @property
    def over(self) -> bool:
        return self._state.over

    @property
    def score(self) -> tuple[int, int]:
        """The visitors' runs and the home side's."""
        return self._state.score

    @property
    def state(self) -> State:
        """Where the game stands: `inning`, `half` (0 is the top), `outs`, `bases`, `count` and `score`."""
        return self._state

    @property
    def log(self) -> Log:
        return Log(self._entries)

    @property
    def pending(self) -> Pending | None:
        """The roll or the decision that the last step stopped at."""
        return self._pending

    def _setting(self, answers: Mapping[str, str | None]) -> Setting:
        book = self.rules.manager
        managers = tuple(
            Person(side, answers, self._asks, book) if manager == PERSON else manager or book
            for side, manager in enumerate(self._managers)
        )
        automatic = tuple(manager != PERSON for manager in self._managers)
        return Setting(self.rules, self._fixture.park, managers, automatic)

    def _key(self, state: State) -> str:
        return f"{self.seed}/{state.half}/{state.turns[state.half]}/{state.tick}"

    def _dice(self, explaining: bool = False) -> SeededDice:
        key = self._key(self._state)
        if self._script is None:
            return SeededDice(key, explaining=explaining)
        faces = (face for part in (reversed(self._script), self._thrown) for face in part)
        return ScriptedDice(faces, seed=key, explaining=explaining)

    def step(self) -> Entry | Pending | None:
        """Play one cycle of the dice. Returns its log entry, what it is waiting for, or None after the end."""
        state = self._state
        if state.over:
            return None
        setting = self._setting(dict(self._answers)) if self._answers else self._plain
        by_hand = self._script is not None or not all(setting.automatic)
        dice = self._dice(explaining=by_hand)
        try:
            step, at_pitch = take_step(dice, state, setting)
        except OutOfFaces as roll:
            self._pending = Pending(
                f"Roll a {roll.die.name} for {roll.label}.", roll.die.faces, dice.notes, roll.die, roll.label
            )
            return self._pending
        except Unanswered as asked:
            question, side = asked.question, asked.side
            weigh = partial(self._weigh, question, side, dice.faces, state, setting)
            self._pending = Pending(
                question.topic.prompt, question.options, dice.notes, None, "", SIDES[side], question, weigh
            )
            return self._pending
        notes = dice.notes if by_hand else partial(self._explain, state, setting)
        taken = 0
        if by_hand or self._answers:
            if self._script:
                taken = min(len(self._script), len(dice.faces))
                del self._script[len(self._script) - taken :]
            self._forget_step()
        after = step.finish(at_pitch, self.rules.ending)
        return self._record(Entry(step, state, at_pitch, after, dice.faces, dice.read_stand_in, notes), taken)

    def _record(self, entry: Entry, taken: int = 0) -> Entry:
        self._entries.append(entry)
        self._taken.append(taken)
        self._state = entry.after
        return entry

    def _forget_step(self) -> None:
        self._thrown, self._answers, self._pending = [], {}, None

    def _explain(self, state: State, setting: Setting) -> Sequence[Note]:
        dice = SeededDice(self._key(state), explaining=True)
        take_step(dice, state, setting)
        return dice.notes

    def _weigh(self, question: Any, side: int, faces: list[int], state: State, setting: Setting) -> pd.DataFrame:
        from workbench.game.choices import weigh

        dice = ScriptedDice(faces, seed=self._key(state))
        return weigh(question, side, dice, state, setting, self._home_win)

    def answer(self, answer: int | str | None) -> Entry | Pending | None:
        """Give the face or the choice that is `pending`, and go on. None leaves a choice to the default manager."""
        pending = self._pending
        if pending is None:
            raise InputError("The game is not waiting for an answer. Call step() first.")
        if pending.die:
            face = int(answer) if isinstance(answer, str) and answer.strip().isdecimal() and len(answer) < 9 else answer
            self._thrown.append(pending.die.check(face, pending.label))
        elif pending.question:
            topic, options = pending.question.topic.name, pending.question.options
            self._answers[pending.question.key] = None if answer is None else one_of(topic, answer, options)
        return self.step()

    def play(self, until: str = "end") -> Game:
        """Step to the end of the "batter", the "half" inning, the "inning" or the game, or until it must wait."""
        reached = _STOPS[one_of("until", until, _STOPS)]
        began, half, steps = reached(self._state), self._state.half, 0
        while isinstance(self.step(), Entry) and reached(state := self._state) == began:
            half, steps = state.half, steps + 1 if state.half == half else 0
            if steps > MOST_STEPS_IN_A_HALF:
                raise InputError(
                    f"{state.batting.name} have had {steps - 1:,} rolls in one inning without a third out."
                )
            if state.inning > MOST_INNINGS:
                raise InputError(f"The game is still tied after {MOST_INNINGS:,} innings: neither team can get ahead.")
        return self

    def undo(self) -> None:
        """Take back the step under way, if a person has begun it, or else the last one."""
        begun = self._thrown or self._answers
        self._forget_step()
        if self._entries and not begun:
            entry, taken = self._entries.pop(), self._taken.pop()
            self._state = entry.before
            if self._script is not None:
                self._script += reversed(entry.faces[:taken])

    def substitute(self, leaving: Card | str, entering: Card | str, side: str | None = None) -> Entry:
        """Bring a player in from the bench or the bullpen. Give cards or names, and `side` if both have them."""
        state = self._state
        if state.over or self._thrown or self._answers:
            raise InputError("A player can come in only between steps, before the game is over.")
        sides = range(2) if side is None else [SIDES.index(one_of("side", side, SIDES))]

        def numbers(player: Card | str, team: int, among: Iterable[int]) -> list[int]:
            roster = state.sides[team].roster
            return [each for each in among if player in (roster[each], roster[each].name)]

        for team in sides:
            club = state.sides[team]
            if going := numbers(leaving, team, (*club.order, club.pitcher)):
                reserves = (*club.bench, *club.bullpen)
                if not (coming := numbers(entering, team, reserves)):
                    names = [club.roster[each].name for each in reserves]
                    raise InputError(f"{shown(str(entering))} cannot come in. {hint(entering, names)}")
                step = Step((Change(team, going[0], coming[0], role_of(state, team, going[0])),))
                after = step.at_pitch(state)
                self._pending = None
                return self._record(Entry(step, state, after, after))
        playing = [card.name for team in sides for card in state.sides[team].lineup]
        raise InputError(f"{shown(str(leaving))} is not in the game. {hint(leaving, playing)}")

    def _home_win(self, state: State) -> float:
        from workbench.odds.whole_game import win_chance

        return win_chance(self._fixture)(state)

    def win_probability(self) -> pd.DataFrame:
        """The home side's chance at the start and after each step, with the `swing` that the step made.

        It is exact for the starters under `rules.solvable`, so it does not see substitutes or fatigue.
        """
        import pandas as pd

        rows = [(self._first.half_name, "", self._home_win(self._first))]
        rows += [(entry.before.half_name, entry.sentence, self._home_win(entry.after)) for entry in self._entries]
        table = pd.DataFrame(rows, columns=["inning", "play", "home_win"])
        return table.assign(swing=table.home_win.diff().fillna(0))

    def line_score(self) -> tuple[Line, Line]:
        """The visitors' and the home side's `name`, runs by `innings`, `runs`, `hits` and `errors`."""
        return line_score(self._first, self._entries)

    def box_score(self) -> BoxScore:
        """The game so far by the official scoring rules: `line`, `batting`, `pitching` and `fielding`."""
        from workbench.game.box_score import BoxScore

        return BoxScore(self._first, self._entries, self.rules.ending)

    def save(self, path: disk.PathLike) -> Path:
        """Write the game as it stands, with its teams and rules. `workbench.load` opens it."""
        return disk.write(path, self.to_json())

    def to_json(self) -> str:
        from workbench.game.saved import to_json

        return to_json(self)

    @staticmethod
    def _open(data: dict[str, Any], origin: str) -> Game:
        from workbench.game.saved import from_data

        return from_data(data, origin)

    def __repr__(self) -> str:
        (away, home), state = self.score, self._state
        where = "final" if state.over else f"{state.half_name.lower()}, {state.outs} out, bases {state.bases}"
        return f"<game: {self.away.name} {away}, {self.home.name} {home}, {where}>"
