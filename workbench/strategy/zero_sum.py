"""Two-person zero-sum games, by linear programming."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import linprog

from workbench.odds.states import Floats


class Solution(NamedTuple):
    value: float
    #: The mix of the player who picks a row and wants the payoff high, and that of the one who picks a column.
    rows: Floats
    columns: Floats


def solve_game(payoffs: ArrayLike) -> Solution:
    """The row player's mix makes the most of the least that any column pays him. The other's is the dual."""
    table = np.asarray(payoffs, dtype=float)
    rows, columns = table.shape
    # The solver's tolerances are absolute, and these payoffs differ by thousandths of a run.
    scaled = (table - table.min()) / (np.ptp(table) or 1)
    found = linprog(
        [0] * rows + [-1],
        A_ub=np.column_stack([-scaled.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
    )
    assert found.x is not None
    mine, theirs = (np.abs(mix) / np.abs(mix).sum() for mix in (found.x[:rows], found.ineqlin.marginals))
    return Solution(float(mine @ table @ theirs), mine, theirs)
