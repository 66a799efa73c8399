"""The error check, and what an error gives away."""

from __future__ import annotations

from workbench.baseball.diamond import BATTER, HOME, OCCUPIED
from workbench.baseball.play import HITS, Move, Play, advance
from workbench.baseball.situation import Situation
from workbench.chance import Dice
from workbench.files.library import stock
from workbench.systems.run_rule.action_deck import BOTTOM
from workbench.systems.run_rule.charts import Error, draw_row


def _error(dice: Dice, s: Situation, section: str) -> Error | None:
    rating = (s.fielders.team or stock("run_rule", "average_defense").team).error
    made = dice.roll(BOTTOM, "the error check").at_most(rating)
    dice.note("The team's error range ends at {}: {}.", rating, "an error" if made else "no error")
    if not made:
        return None
    row: Error = draw_row(dice, BOTTOM, "the error", getattr(s.rules.charts["extras"].consult(dice).errors, section))
    dice.note("The error is worth {} to the batter and {} to each runner.", row.batter, row.runners)
    return row


def _gifts(bases: str, earned: int, row: Error, fielder: int) -> tuple[Move, ...]:
    """The moves on an error, after everyone has taken `earned` bases. A runner is pushed on by whoever follows."""
    moves, behind = [], BATTER
    for runner in (BATTER, *reversed(OCCUPIED[bases])):
        at = runner + earned
        behind = min(HOME, max(at + (row.runners if runner else row.batter), behind + 1))
        if behind > at:
            moves.append(Move(runner, behind, "", "error", fielder))
    return tuple(reversed(moves))


def on_out(dice: Dice, s: Situation, ball: str, fielder: int) -> Play | None:
    """An error takes the place of the out."""
    row = _error(dice, s, "ground" if ball == "ground" else "fly")
    return Play("error", _gifts(s.bases, 0, row, fielder), ball, fielder) if row else None


def on_hit(dice: Dice, s: Situation, hit: str) -> Play | None:
    """The hit stands, and the error takes the place of the runners' usual advance."""
    row = _error(dice, s, "hit")
    if row is None:
        return None
    earned = HITS[hit]
    moves = (*advance(s.bases, earned), Move(BATTER, earned), *_gifts(s.bases, earned, row, row.fielder))
    return Play(hit, moves, fielder=row.fielder)
