"""Where everyone is in the middle of a play, and the throws that go wrong."""

from __future__ import annotations

from collections.abc import Iterable

from workbench.baseball.diamond import BATTER, HOME, OCCUPIED
from workbench.baseball.play import Move
from workbench.baseball.situation import Situation
from workbench.chance import D20, TWO_D6, Dice, stage
from workbench.systems.fourth_street import codes
from workbench.systems.fourth_street.duel import Column, fielding_column

#: Who takes a throw at each base.
COVERING = {1: "3", 2: "4", 3: "5", HOME: "2"}


def still_running(bases: str, moves: Iterable[Move]) -> dict[int, int]:
    """Where each runner now is, by the base that he began on, lead runner first."""
    at = {base: base for base in OCCUPIED[bases]}
    for move in moves:
        if move.out_by or move.to == HOME:
            at.pop(move.runner, None)
        else:
            at[move.runner] = move.to
    return {runner: base for runner, base in at.items() if base != BATTER}


def outs_after(outs: int, moves: Iterable[Move]) -> int:
    return outs + sum(bool(move.out_by) for move in moves)


def on_error(bases: str, moves: Iterable[Move], by: int, fielder: int) -> list[Move]:
    """Everyone still running takes more bases on an error."""
    running = still_running(bases, moves) if by else {}
    return [Move(runner, min(base + by, HOME), "", "error", fielder) for runner, base in running.items()]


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
