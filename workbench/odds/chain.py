"""A half inning as a chain over the batter, the outs and who is on each base."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from workbench.baseball.play import INTERRUPTED
from workbench.baseball.rules import Rules
from workbench.baseball.side import Side
from workbench.baseball.walk_off import runs_that_count
from workbench.errors import InputError, RuleError
from workbench.odds.plate import ENDLESS
from workbench.odds.reach import Mask, can_finish, reachable
from workbench.odds.states import LONGEST_AGO, SPOTS, THREE_OUT, Floats, Ints, usual_spot
from workbench.odds.turn import Defense, Odds, Turn, turn

BATTERS = 9
STATES = BATTERS * len(SPOTS)
#: A turn scores at most a grand slam, and a walk-off wins by at most three more than it needs.
MOST_IN_A_TURN = 4
#: The runs of a half inning are followed until less than this is left.
TAIL = 1e-13
MOST_RUNS = 1000


def state_number(due: int, spot: int) -> int:
    return due * len(SPOTS) + spot


def leadoff_states(runner_on_second: bool = False) -> Ints:
    return np.arange(BATTERS) * len(SPOTS) + usual_spot(0, "-2-" if runner_on_second else "---")


@lru_cache(maxsize=None)  # noqa: UP033 (there are under a hundred pairs)
def _surplus(runs: int, over_the_fence: int) -> tuple[int, ...]:
    """For 1 to `runs` runs needed: how many more than that count. A run earlier in the turn may end it."""
    before = runs - over_the_fence
    return tuple(runs_that_count(runs, need, before < need) - need for need in range(1, runs + 1))


class Chain:
    """Each array has one entry for each way that a turn can go, from any state."""

    def __init__(self, name: str, turns: tuple[Turn, ...], clean: bool = False) -> None:
        self.name, self.turns = name, turns
        self.odds: list[Odds] = [each.clean_odds if clean else each.odds for each in turns]
        self._clean = clean
        self.batter = np.repeat(np.arange(BATTERS), [len(odds.chance) for odds in self.odds])
        self.start = self.batter * len(SPOTS) + self._joined("start")
        self.chance, self.runs = self._joined("chance"), self._joined("runs")
        to = self._joined("to")
        self.ends = to == THREE_OUT
        self.next_batter = (self.batter + (self.label("outcome") != INTERRUPTED)) % BATTERS
        self.to = self.next_batter * len(SPOTS) + to
        self._live = self._check()
        self._solver = splu(sparse.csc_array(sparse.eye_array(STATES) - self._steps(self.runs == 0)))

    def _joined(self, name: str) -> Any:
        return np.concatenate([getattr(odds, name) for odds in self.odds])

    def label(self, name: str) -> Any:
        """One field of each way's `Exit`."""
        return np.concatenate([np.array([getattr(end, name) for end in odds.exits])[odds.exit] for odds in self.odds])

    def _steps(self, among: Mask) -> sparse.csr_array:
        kept = among & ~self.ends
        return sparse.csr_array((self.chance[kept], (self.start[kept], self.to[kept])), shape=(STATES, STATES))

    def _check(self) -> Mask:
        """Refuse an inning that may never end. Returns the states from which it is sure to."""
        if self._clean:
            return np.ones(STATES, dtype=bool)
        steps = self._steps(self.chance > 0)
        endless = self._joined("endless")
        can_end = can_finish(steps, np.bincount(self.start[self.ends], minlength=STATES) > 0)
        live = ~can_finish(steps, ~can_end | endless)
        starts = np.isin(np.arange(STATES), leadoff_states())
        if (reachable(steps, starts) & endless).any():
            raise RuleError(f"{self.name}: {ENDLESS}")
        if not live[starts].all():
            raise InputError(f"{self.name} can never make the third out, so an inning has no end and no odds.")
        self.chance = self.chance * live[self.start]
        return live

    @cached_property
    def clean(self) -> Chain:
        """The paths that read no stand-in."""
        return Chain(self.name, self.turns, clean=True)

    @cached_property
    def expected_runs(self) -> Floats:
        """The runs still to come, from each state."""
        solver = splu(sparse.csc_array(sparse.eye_array(STATES) - self._steps(self.chance > 0)))
        runs: Floats = solver.solve(np.bincount(self.start, self.chance * self.runs, STATES))
        return np.where(self._live, runs, np.inf)

    def visits(self, starts: Floats) -> Floats:
        """How many turns begin in each state, when innings begin as often as `starts` says."""
        solver = splu(sparse.csc_array(sparse.eye_array(STATES) - self._steps(self.chance > 0).T))
        visits: Floats = solver.solve(starts)
        return visits

    @cached_property
    def _by_runs(self) -> Floats:
        """For each number of runs and each state: nine columns for `finish`, and four for `walk_off`."""
        direct = np.zeros((MOST_IN_A_TURN + 1, STATES, BATTERS + MOST_IN_A_TURN))
        ends = self.ends
        np.add.at(direct, (self.runs[ends], self.start[ends], self.next_batter[ends]), self.chance[ends])
        fence = self.label("over_the_fence")
        for runs in range(1, MOST_IN_A_TURN + 1):
            for over in range(runs + 1):
                ways = (self.runs == runs) & (fence == over)
                chances = np.bincount(self.start[ways], self.chance[ways], STATES)
                for need, surplus in enumerate(_surplus(runs, over), 1):
                    direct[need, :, BATTERS + surplus] += chances
        scoring = (self.runs > 0) & ~ends
        earlier = (MOST_IN_A_TURN - self.runs[scoring]) * STATES + self.to[scoring]
        onward = sparse.csr_array(
            (self.chance[scoring], (self.start[scoring], earlier)), shape=(STATES, MOST_IN_A_TURN * STATES)
        )
        layers = [np.zeros_like(direct[0])] * MOST_IN_A_TURN
        for runs in range(MOST_RUNS):
            source = onward @ np.concatenate(layers[-MOST_IN_A_TURN:])
            layers.append(self._solver.solve(source + direct[runs] if runs < len(direct) else source))
            if runs and layers[-1][:, BATTERS:].sum(axis=1).max() < TAIL:
                return np.array(layers[MOST_IN_A_TURN:])
        raise InputError(f"{self.name} so seldom make an out that an inning may run past {MOST_RUNS:,} runs.")

    @property
    def finish(self) -> Floats:
        """[runs, state, next leadoff hitter]: how the half inning ends."""
        return self._by_runs[:, :, :BATTERS]

    @property
    def walk_off(self) -> Floats:
        """[runs needed, state, runs to spare]: the chance of getting them, which ends the game."""
        return self._by_runs[:, :, BATTERS:]


@lru_cache(maxsize=12)
def _chain(name: str, defense: Defense, lineup: tuple[Any, ...]) -> Chain:
    legs = [batter.legs for batter in lineup]
    before = [tuple(legs[(due - ago) % BATTERS] for ago in range(1, LONGEST_AGO + 1)) for due in range(BATTERS)]
    return Chain(name, tuple(turn(defense, *each) for each in zip(lineup, before, strict=True)))


def chain(batting: Side, fielding: Side, rules: Rules, park: Any) -> Chain:
    defense = Defense(rules, fielding.roster[fielding.pitcher], fielding.fielders, park)
    return _chain(batting.name, defense, batting.lineup)
