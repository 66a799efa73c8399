"""How likely each cell of a card is to be read."""

from __future__ import annotations

from fractions import Fraction

from workbench.baseball.situation import Situation
from workbench.baseball.system import Cell
from workbench.chance.exact import tally


def cell_chances(situation: Situation, owner: str) -> dict[Cell, Fraction]:
    """On one swing, for the "batter" or the "pitcher". A cell that can give several codes comes once for each."""
    chances = tally(situation.rules.system.cell_read(situation)).chances()
    return {cell: chance for cell, chance in chances.items() if cell and cell.owner == owner}
