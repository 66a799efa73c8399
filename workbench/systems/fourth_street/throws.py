"""The throws that go wrong."""

from __future__ import annotations

from collections.abc import Iterable

from workbench.baseball.play import Move
from workbench.baseball.runners import on_error
from workbench.baseball.situation import Situation
from workbench.chance import D20, TWO_D6, Dice, stage
from workbench.systems.fourth_street import codes
from workbench.systems.fourth_street.duel import Column, fielding_column


def wild_throw(dice: Dice, s: Situation, fielder: int, moves: Iterable[Move]) -> list[Move]:
    """Check a catcher's or an outfielder's throw against his fielding column."""
    return on_error(s.bases, moves, _bases_given(dice, fielding_column(s, fielder)), fielder)


@stage
def _bases_given(dice: Dice, column: Column) -> int:
    if column.chart:
        column.chart.consult(dice)
    lowest = 1 if column.fielder == 2 else codes.ERRORS[0]
    risks = [code if lowest <= code <= codes.ERRORS[-1] else 0 for code in column.codes]
    risk = dice.roll(TWO_D6, "the throw").read(risks)
    if not risk:
        dice.note("His fielding column shows no error there.")
        return 0
    roll = dice.roll(D20, "the error")
    dice.note("His fielding column reads {}: a wild throw on {} or less, for two bases on a 1.", risk, risk)
    return 2 if roll.at_most(1) else 1 if roll.at_most(risk) else 0
