"""What the two cards alone say."""

from __future__ import annotations

from workbench.baseball.system import Cell
from workbench.chance import Dice, stage
from workbench.systems.dugout_steps import interaction
from workbench.systems.dugout_steps.grid import FIELDS, HIT_ROWS, OUT_ROWS, UNFIELDED, completed
from workbench.systems.dugout_steps.interaction import Duel, Facing
from workbench.systems.dugout_steps.rolls import R100

_WHERE = dict(zip(FIELDS, ("left", "center", "right"), strict=True))
CODES = {"rare": "Rare play", "HBP": "Hit by the pitch", "BK": "Balk", "PB": "Passed ball", "WP": "Wild pitch"}
CODES |= {"BB": "Walk", "K": OUT_ROWS["K"], "fought_off": "Strikeout fought off"}
for _row, _name in (OUT_ROWS | HIT_ROWS).items():
    CODES |= {_row: _name} if _row in UNFIELDED else {f"{_row}.{f}": f"{_name} to {_WHERE[f]}" for f in FIELDS}


@stage
def _verdict(dice: Dice, duel: Duel) -> str:
    return interaction.read(dice, duel, *interaction.throw(dice))


def read_cards(dice: Dice, facing: Facing) -> Cell:
    """The result code, with the grid cell that gave it if one did."""
    verdict = _verdict(dice, facing.duel)
    if verdict not in ("hit", "out"):
        return Cell("", "", verdict)
    owner, table, column = (
        ("batter", "batting", facing.hits) if verdict == "hit" else ("pitcher", "pitching", facing.outs)
    )
    cell = dice.roll(R100, "the play result").read(column)
    fought = cell == "K" and interaction.fights_off(dice, facing.duel.fight)
    return Cell(owner, f"{table}.grid.{cell}", "fought_off" if fought else completed(dice, cell, facing.home_run_field))
