"""The ways that a turn can end, once the count is solved away."""

from __future__ import annotations

from typing import Any

import numpy as np

from workbench.baseball.diamond import COUNTS, Count
from workbench.odds.reach import solver
from workbench.odds.states import LEVELS, Exit, Floats


class Odds:
    """Parallel arrays, with one entry for each start and exit.

    `begin` leads from a state to a state and count, `stay` from one of those to another, and `leave` to an exit.
    """

    def __init__(self, exits: list[Exit], begin: Any, stay: Any, leave: Any) -> None:
        self.exits = exits
        self._begin, self._stay, self._leave = begin, stay, leave
        chances = self._from(begin.toarray())
        self.start, self.exit = np.nonzero(chances > 0)
        self.chance = chances[self.start, self.exit]
        #: The states from which the turn may go on for ever.
        self.endless = chances.sum(axis=1) < 1 - 1e-9
        self._labels = dict.fromkeys(Exit._fields, np.empty(0, dtype=int))
        self._labels |= zip(Exit._fields, map(np.array, zip(*exits, strict=True)), strict=False)
        self.to = self.label("spot")
        self.runs = LEVELS[self.start] - self.label("level")

    def label(self, name: str) -> Any:
        """One field of each entry's `Exit`."""
        return self._labels[name][self.exit]

    def _from(self, starts: Floats) -> Floats:
        chances: Floats = (self._leave.T @ solver(self._stay).solve(starts.T, "T")).T
        return chances

    def by_count(self, starts: Floats, exit_values: Floats) -> tuple[Floats, Floats]:
        """For each state and count: how often it is reached from `starts`, and the value to expect from it."""
        solved = solver(self._stay)
        return solved.solve(starts @ self._begin, "T"), solved.solve(self._leave @ exit_values)

    def mid_turn(self, spot: int, count: Count) -> Floats:
        """The chance of each of `exits` from a count that has carried over."""
        start = np.zeros((1, self._stay.shape[0]))
        start[0, spot * len(COUNTS) + COUNTS.index(count)] = 1
        chances: Floats = self._from(start)[0]
        return chances
