"""One batter's turn, from each of the 66 states, as matrices in floats.

A step is a product of two sparse matrices: from each state and count to a result under the managers'
calls, and from each result to what it does. The count is then solved away, so it never reaches the inning.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse

from workbench.baseball.diamond import COUNTS, Count
from workbench.baseball.rules import Rules
from workbench.baseball.situation import Fielders, Situation
from workbench.baseball.state import next_count
from workbench.odds.memo import parts_of
from workbench.odds.reach import can_finish
from workbench.odds.scene import both_dugouts, opening
from workbench.odds.sheets import RUNNERS, sheets_for
from workbench.odds.states import EFFECTS, EXITS, SPOT_NUMBER, SPOTS, Exit, Floats, Ints, lead_from
from workbench.odds.turn_odds import Odds

#: What changes from state to state within a turn, besides the count and the calls.
BY_STATE = RUNNERS - {"at_plate"} | {"outs", "bases"}


class Defense(NamedTuple):
    """All that stays the same through a side's innings at bat."""

    rules: Rules
    pitcher: Any
    fielders: Fielders
    park: Any
    #: The side at bat. Only a manager reads it, so without one it is None and both sides can share a turn.
    half: int | None = None


class Steps(NamedTuple):
    """One step from each state and count."""

    #: To each result under each set of calls. A column's number, modulo `len(results)`, is its result's.
    to_result: sparse.csr_array
    #: From there to what the play does. For each column: its effect, and where it leads (see `_lead`).
    to_effect: sparse.csr_array
    effects: Ints
    leads: Ints
    results: list[Hashable]


@lru_cache(maxsize=1 << 16)
def _lead(spot: int, effect: int) -> int:
    """An exit's number, or minus one less a number for the state that the same batter then faces."""
    to = lead_from(SPOTS[spot], EFFECTS.things[effect])
    return EXITS(to) if isinstance(to, Exit) else -1 - SPOT_NUMBER[to]


@lru_cache(maxsize=1 << 14)
def _count_after(effect_and_count: int) -> int:
    effect, count = divmod(effect_and_count, len(COUNTS))
    return COUNTS.index(next_count(COUNTS[count], EFFECTS.things[effect].pitch))


def _distinct(numbers: Ints) -> tuple[Ints, Ints]:
    """As `np.unique` with its inverse, but without sorting, for numbers that are small."""
    seen = np.zeros(numbers.max(initial=0) + 1, dtype=bool)
    seen[numbers] = True
    distinct = np.flatnonzero(seen)
    places = np.empty(len(seen), dtype=int)
    places[distinct] = np.arange(len(distinct))
    return distinct, places[numbers]


class Turn:
    """`legs` are the running ratings of the five batters before this one, the latest first."""

    def __init__(self, defense: Defense, batter: Any, legs: tuple[Hashable, ...], place: int | None) -> None:
        self.defense, self.batter, self.legs, self.place = defense, batter, legs, place
        self.counts: tuple[Count | None, ...] = COUNTS if defense.rules.system.has_count else (None,)
        self.odds = self._solve(clean=False)

    def situation(self, spot: int) -> Situation:
        rules, pitcher, fielders, park, half = self.defense
        outs, ago = SPOTS[spot]
        first, second, third = (self.legs[each - 1] if each else None for each in ago)
        batter, bases, managers = self.batter, SPOTS[spot].bases, both_dugouts(rules.manager)
        situation = Situation(rules, batter, pitcher, fielders, park, outs, bases, batter.legs, first, second, third)
        situation.managers, situation.half, situation.place = managers, half, self.place
        return situation

    @cached_property
    def clean_odds(self) -> Odds:
        """The same, for only the paths that read no stand-in."""
        return self._solve(clean=True)

    def _solve(self, clean: bool) -> Odds:
        to_result, to_effect, effects, leads, _ = self._steps(clean, by_result=False)
        steps, size = to_result @ to_effect, len(self.counts)
        # Exits go in their own order, not the order in which they were met, so that a seed's games stay put.
        numbers = sorted(set(leads[leads >= 0].tolist()), key=EXITS.things.__getitem__)
        columns = np.flatnonzero(leads >= 0)
        places = np.zeros(len(EXITS.things), dtype=int)
        places[numbers] = np.arange(len(numbers))
        to_exit = (np.ones(len(columns)), (columns, places[leads[columns]]))
        leave = steps @ sparse.csr_array(to_exit, shape=(len(leads), len(numbers)))
        still_up = np.flatnonzero(leads[steps.indices] < 0)
        rows, columns = np.searchsorted(steps.indptr, still_up, "right") - 1, steps.indices[still_up]
        pairs, which = _distinct(effects[columns] * size + rows % size)
        counts = np.array([_count_after(pair) if size > 1 else 0 for pair in pairs.tolist()], dtype=int)
        onward = (-1 - leads[columns]) * size + counts[which]
        stay = sparse.csr_array((steps.data[still_up], (rows, onward)), shape=(len(SPOTS) * size,) * 2)
        stuck = ~can_finish(stay, np.diff(leave.indptr) > 0)
        if stuck.any():
            # A stuck state matters only if an inning can get there, which the inning finds out.
            stay = sparse.csr_array(sparse.diags_array(1.0 * ~stuck) @ stay)
        return Odds([EXITS.things[number] for number in numbers], self._openings(clean), stay, leave)

    def _openings(self, clean: bool) -> sparse.csr_array:
        size = len(self.counts)
        starts = np.zeros((len(SPOTS), size))
        rows: dict[int, int] = {}
        tallies = [opening(self.situation(spot)) for spot in range(len(SPOTS))]
        for spot, odds in enumerate(tallies):
            if (same := rows.setdefault(id(odds), spot)) < spot:
                starts[spot] = starts[same]
                continue
            for count, marked, weight in odds.ways:
                starts[spot, self.counts.index(count)] += 0 if marked and clean else weight / odds.total
        layout = (starts.ravel(), np.arange(starts.size), np.arange(0, starts.size + 1, size))
        return sparse.csr_array(layout, shape=(len(SPOTS), starts.size))

    def steps(self) -> Steps:
        return self._steps(clean=False, by_result=True)

    def _steps(self, clean: bool, by_result: bool) -> Steps:
        """Unless it is `by_result`, the results that are the same ball are one."""
        rules, _, fielders, park, _ = self.defense
        parts, sheets = parts_of(rules), sheets_for(rules, fielders, park)
        # A plan is a state and a set of calls. A pick is one count's results under a plan.
        picks, plans, shares, picks_before = [], [], [], [0]
        plays: list[Floats] = []
        play_plans: list[int] = []
        plan_spots: list[int] = []
        pitches: dict[Hashable, tuple[Floats, frozenset[int]]] = {}
        for spot in range(len(SPOTS)):
            situation = self.situation(spot)
            needs: dict[Hashable, tuple[int, set[frozenset[int]]]] = {}
            for count in self.counts:
                situation.count, situation.calls = count, None
                ways, total = parts.call(situation).tally
                for calls, marked, weight in ways:
                    pitch = pitches.get((count, calls))
                    if pitch is None:
                        situation.calls = calls
                        known = parts.pitch(situation)
                        pitch = sheets.results.rows(known)
                        if BY_STATE.isdisjoint(known.reads):
                            pitches[count, calls] = pitch
                    plan, needed = needs.get(calls) or needs.setdefault(calls, (len(plan_spots) + len(needs), set()))
                    needed.add(pitch[1])
                    picks.append(pitch[0])
                    plans.append(plan)
                    shares.append(0 if marked and clean else weight / total)
                picks_before.append(len(picks))
            situation.count = None
            for situation.calls, (plan, needed) in needs.items():
                rows = sheets.effect_rows(situation, frozenset().union(*needed) if len(needed) > 1 else needed.pop())
                plays += rows
                play_plans += [plan] * len(rows)
                plan_spots.append(spot)
        results = (sheets.results.results if by_result else sheets.results.balls).things.copy()
        balls = [sheets.results.numbers(result)[1] for result in results] if by_result else []
        width, kinds = len(sheets.results.balls.things) if by_result else len(results), len(EFFECTS.things)
        picked, sizes = np.concatenate(picks), np.fromiter(map(len, picks), int)
        to_result = sparse.csr_array(
            (
                picked[:, 2 + clean] * np.repeat(shares, sizes),
                np.repeat(np.array(plans) * len(results), sizes) + picked[:, 0 if by_result else 1].astype(int),
                np.append(0, sizes.cumsum())[picks_before],
            ),
            shape=(len(SPOTS) * len(self.counts), len(plan_spots) * len(results)),
        )
        played = np.concatenate(plays)
        of_plan = np.repeat(play_plans, np.fromiter(map(len, plays), int))
        pairs, column = _distinct(np.array(plan_spots)[of_plan] * kinds + played[:, 1].astype(int))
        layout = (played[:, 2 + clean], (of_plan * width + played[:, 0].astype(int), column))
        to_effect = sparse.csr_array(layout, shape=(len(plan_spots) * width, len(pairs)))
        if by_result:
            to_effect = to_effect[np.add.outer(np.arange(len(plan_spots)) * width, balls).ravel()]
        leads = np.fromiter(map(_lead, (pairs // kinds).tolist(), (pairs % kinds).tolist()), int)
        return Steps(to_result, to_effect, pairs % kinds, leads, results)


@lru_cache(maxsize=72)
def turn(defense: Defense, batter: Any, legs: tuple[Hashable, ...], place: int | None = None) -> Turn:
    return Turn(defense, batter, legs, place)
