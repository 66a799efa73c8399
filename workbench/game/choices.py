"""The exact odds of each choice that a manager has, in the middle of a step."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import pandas as pd

from workbench.baseball.diamond import AT_HOME, Count
from workbench.baseball.play import HITS, Play, settle
from workbench.baseball.situation import Manager, Question, Situation
from workbench.baseball.state import State
from workbench.baseball.step import Setting, take_step
from workbench.chance import Dice, SeededDice
from workbench.chance.dice import Weights
from workbench.chance.exact import tally_after
from workbench.errors import InputError
from workbench.game.seats import Person, Unanswered

#: The chance of each of these is a column.
EVENTS: Mapping[str, Callable[[Play, State], bool]] = {
    "hit": lambda play, state: play.outcome in HITS,
    "batter_on": lambda play, state: (
        any(move.runner == 0 for move in play.moves)
        and not any(move.runner == 0 and move.out_by for move in play.moves)
    ),
    "runner_advances": lambda play, state: any(
        move.runner and not any(each.out_by for each in play.moves if each.runner == move.runner)
        for move in settle(play, state.bases, state.outs).moves
    ),
    "runner_out": lambda play, state: any(
        move.runner and move.out_by for move in settle(play, state.bases, state.outs).moves
    ),
    "run_scores": lambda play, state: bool(settle(play, state.bases, state.outs).scorers),
}


@dataclass(frozen=True)
class _Decided:
    answers: Mapping[str, str]
    otherwise: Manager | None

    def __call__(self, question: Question, situation: Situation) -> str | Weights | None:
        if question.key in self.answers:
            return self.answers[question.key]
        return self.otherwise(question, situation) if self.otherwise else None


def _known(dice: SeededDice, state: State, setting: Setting, side: int) -> dict[str, str]:
    """Replay the step so far, for the answers that `side` has seen. A secret is out once a die is rolled."""
    asked: list[tuple[str, object, bool, int]] = []

    def listening(team: int, manager: Manager | None) -> Manager:
        def listen(question: Question, situation: Situation) -> str | Weights | None:
            answer = manager(question, situation) if manager else None
            asked.append(
                (question.key, answer or question.usual, question.topic.secret and team != side, len(dice.faces))
            )
            return answer

        return listen

    with suppress(Unanswered):
        take_step(dice, state, setting._replace(managers=tuple(map(listening, range(2), setting.managers))))
    return {
        key: answer if isinstance(answer, str) else dice.choices[key]
        for key, answer, secret, rolls in asked
        if not secret or rolls < len(dice.faces)
    }


def weigh(
    question: Question, side: int, dice: SeededDice, state: State, setting: Setting, home_win: Callable[[State], float]
) -> pd.DataFrame:
    """Questions still to come are left to the default manager."""
    known = _known(dice, state, setting, side)
    usual = [each.otherwise if isinstance(each, Person) else each for each in setting.managers]

    @cache
    def win_chance(after: State) -> float:
        try:
            return home_win(after) if side == AT_HOME else 1 - home_win(after)
        except InputError:
            return float("nan")

    def row(option: str) -> dict[str, Fraction | float]:
        answers = {**known, question.key: option}
        chosen = setting._replace(managers=tuple(_Decided(answers, each) for each in usual))

        def rest(dice: Dice) -> tuple[Play | None, Count | None]:
            step, _ = take_step(dice, state, chosen)
            return step.play, step.count

        chances = tally_after(dice.faces, rest).chances()
        plays = [(play, count, chance) for (play, count), chance in chances.items() if play]
        events = {
            name: sum((chance for play, _, chance in plays if happens(play, state)), Fraction(0))
            for name, happens in EVENTS.items()
        }
        ending = setting.rules.ending
        wins = sum(float(chance) * win_chance(state.after_play(play, count, ending)) for play, count, chance in plays)
        return {**events, "win_chance": wins}

    return pd.DataFrame(map(row, question.options), index=pd.Index(question.options, name="choice"))
