"""One batter's turn, from each of the 66 states, as matrices in floats.

A step is a product of two sparse matrices: from each state and count to a result under the managers'
calls, and from each result to what it does. The count is then solved away, so it never reaches the inning.
"""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from workbench.baseball.diamond import COUNTS, Count
from workbench.baseball.rules import Rules
from workbench.baseball.situation import Fielders, Situation
from workbench.baseball.state import next_count
from workbench.odds.memo import Known, parts_of
from workbench.odds.plate import opening
from workbench.odds.reach import can_finish
from workbench.odds.scene import both_dugouts
from workbench.odds.states import (
    EFFECTS,
    EXITS,
    LEVELS,
    SPOT_NUMBER,
    SPOTS,
    Exit,
    Floats,
    Ints,
    Numbering,
    effect_number,
    lead_from,
)

#: The parts of a situation that change from batter to batter.
PERSONAL = frozenset({"batter", "at_plate", "on_first", "on_second", "on_third"})


class Defense(NamedTuple):
    """All that stays the same through a side's innings at bat."""

    rules: Rules
    pitcher: Any
    fielders: Fielders
    park: Any


class Steps(NamedTuple):
    """One step from each state and count."""

    #: To each result under each set of calls. A column's number, modulo `len(results)`, is its result's.
    to_result: sparse.csr_array
    #: From there to what the play does. For each column: its effect, and where it leads (see `_lead`).
    to_effect: sparse.csr_array
    effects: Ints
    leads: Ints
    results: list[Hashable]


class _Sheet:
    """What each result does with given outs, bases and calls, where it is the same whoever is up or on."""

    def __init__(self) -> None:
        self.seen: set[int] = set()
        self.personal: set[int] = set()
        #: Rows of result, effect, chance, and chance without reading a stand-in.
        self.rows = np.empty((0, 4))


@lru_cache(maxsize=8)
def _results(rules: Rules) -> Numbering[Hashable]:
    return Numbering()


@lru_cache(maxsize=8)
def _sheets(defense: Defense, results: Numbering[Hashable]) -> dict[Hashable, _Sheet]:
    return {}


def _result_rows(known: Known, results: Numbering[Hashable]) -> tuple[Floats, frozenset[int]]:
    """Rows of result, chance and clean chance, and the set of those results."""
    if results not in known.derived:
        ways, total = known.tally
        rows = [(results(result), weight / total, 0 if marked else weight / total) for result, marked, weight in ways]
        known.derived[results] = np.array(rows), frozenset(row[0] for row in rows)
    found: tuple[Floats, frozenset[int]] = known.derived[results]
    return found


def _effect_rows(known: Known, result: int, bases: str, outs: int) -> list[float]:
    key = (result, bases, outs)
    rows = known.derived.get(key)
    if rows is None:
        ways, total = known.tally
        rows = known.derived[key] = []
        for play, marked, weight in ways:
            rows += (result, effect_number(play, bases, outs), weight / total, 0 if marked else weight / total)
    return rows


@lru_cache(maxsize=1 << 16)
def _lead(spot: int, effect: int) -> int:
    """An exit's number, or minus one less a number for the state that the same batter then faces."""
    to = lead_from(SPOTS[spot], EFFECTS.things[effect])
    return EXITS(to) if isinstance(to, Exit) else -1 - SPOT_NUMBER[to]


class Turn:
    """`legs` are the running ratings of the five batters before this one, the latest first."""

    def __init__(self, defense: Defense, batter: Any, legs: tuple[Hashable, ...]) -> None:
        rules = defense.rules
        self.defense, self.batter, self.legs = defense, batter, legs
        self.counts: tuple[Count | None, ...] = COUNTS if rules.system.has_count else (None,)
        self._parts, self._results = parts_of(rules), _results(rules)
        self._sheets = _sheets(defense, self._results)
        self.odds = self._solve(clean=False)

    def situation(self, spot: int, count: Count | None = None) -> Situation:
        rules, pitcher, fielders, park = self.defense
        outs, ago = SPOTS[spot]
        first, second, third = (self.legs[each - 1] if each else None for each in ago)
        batter, managers = self.batter, both_dugouts(rules.manager)
        bases = SPOTS[spot].bases
        return Situation(
            rules,
            batter,
            pitcher,
            fielders,
            park,
            outs,
            bases,
            batter.legs,
            first,
            second,
            third,
            count,
            None,
            managers,
        )

    @cached_property
    def clean_odds(self) -> Odds:
        """The same, for only the paths that read no stand-in."""
        return self._solve(clean=True)

    def _solve(self, clean: bool) -> Odds:
        to_result, to_effect, effects, leads, _ = self.steps(clean)
        steps, size = (to_result @ to_effect).tocoo(), len(self.counts)
        rows, chances, lead = steps.row, steps.data, leads[steps.col]
        ends = lead >= 0
        exits, column = np.unique(lead[ends], return_inverse=True)
        leave = sparse.csr_array((chances[ends], (rows[ends], column)), shape=(len(SPOTS) * size, len(exits)))
        still_up = rows[~ends]
        pairs, which = np.unique(effects[steps.col[~ends]] * size + still_up % size, return_inverse=True)
        counts = np.array([self._count_after(*divmod(pair, size)) for pair in pairs.tolist()], dtype=int)
        onward = (-1 - lead[~ends]) * size + counts[which]
        stay = sparse.csc_array((chances[~ends], (still_up, onward)), shape=(len(SPOTS) * size,) * 2)
        starts = np.zeros((len(SPOTS), len(SPOTS), size))
        for spot in range(len(SPOTS)):
            ways, total = opening(self.situation(spot))
            for count, marked, weight in ways:
                starts[spot, spot, self.counts.index(count)] += 0 if marked and clean else weight / total
        begin = sparse.csr_array(starts.reshape(len(SPOTS), -1))
        if not clean:
            stuck = ~can_finish(stay, np.diff(leave.indptr) > 0)
            if stuck.any():
                # A stuck state matters only if an inning can get there, which the inning finds out.
                stay = sparse.csc_array(sparse.diags_array(1.0 * ~stuck) @ stay)
        return Odds([EXITS.things[number] for number in exits.tolist()], begin, stay, leave)

    def _count_after(self, effect: int, count: int) -> int:
        return self.counts.index(next_count(self.counts[count], EFFECTS.things[effect].pitch))

    def steps(self, clean: bool = False) -> Steps:
        parts, results = self._parts, self._results
        sheets: list[Floats] = []
        picks, nodes, plans, shares, plan_spots = [], [], [], [], []
        for spot in range(len(SPOTS)):
            situation = self.situation(spot)
            needs: dict[Hashable, tuple[int, set[int]]] = {}
            for number, count in enumerate(self.counts, spot * len(self.counts)):
                situation.count, situation.calls = count, None
                ways, total = parts.call(situation).tally
                for calls, marked, weight in ways:
                    situation.calls = calls
                    rows, possible = _result_rows(parts.pitch(situation), results)
                    plan, needed = needs.setdefault(calls, (len(sheets) + len(needs), set()))
                    needed |= possible
                    picks.append(rows)
                    nodes.append(number)
                    plans.append(plan)
                    shares.append(0 if marked and clean else weight / total)
            for calls, (_, needed) in needs.items():
                sheets.append(self._effects(replace(situation, count=None, calls=calls), needed))
                plan_spots.append(spot)
        width, kinds = len(results.things), len(EFFECTS.things)
        picked, sizes = np.concatenate(picks), [len(rows) for rows in picks]
        to_result = sparse.csr_array(
            (
                picked[:, 1 + clean] * np.repeat(shares, sizes),
                np.repeat(plans, sizes) * width + picked[:, 0].astype(int),
                np.searchsorted(np.repeat(nodes, sizes), np.arange(len(SPOTS) * len(self.counts) + 1)),
            ),
            shape=(len(SPOTS) * len(self.counts), len(sheets) * width),
        )
        played, sizes = np.concatenate(sheets), [len(rows) for rows in sheets]
        pairs, column = np.unique(np.repeat(plan_spots, sizes) * kinds + played[:, 1].astype(int), return_inverse=True)
        row = np.repeat(np.arange(len(sheets)), sizes) * width + played[:, 0].astype(int)
        to_effect = sparse.csr_array((played[:, 2 + clean], (row, column)), shape=(len(sheets) * width, len(pairs)))
        leads = np.array([_lead(*divmod(pair, kinds)) for pair in pairs.tolist()], dtype=int)
        return Steps(to_result, to_effect, pairs % kinds, leads, results.things[:width])

    def _effects(self, situation: Situation, needed: set[int]) -> Floats:
        field, things = self._parts.field, self._results.things
        bases, outs = situation.bases, situation.outs
        key = (outs, bases, situation.calls)
        sheet = self._sheets.get(key) or self._sheets.setdefault(key, _Sheet())
        if new := needed - sheet.seen:
            shared: list[float] = []
            for result in new:
                known = field(situation, things[result])
                if known.reads & PERSONAL:
                    sheet.personal.add(result)
                else:
                    shared += _effect_rows(known, result, bases, outs)
            sheet.rows, sheet.seen = (np.append(sheet.rows, np.reshape(shared, (-1, 4)), axis=0), sheet.seen | new)
        own: list[float] = []
        for result in needed & sheet.personal:
            own += _effect_rows(field(situation, things[result]), result, bases, outs)
        return np.append(sheet.rows, np.reshape(own, (-1, 4)), axis=0)


class Odds:
    """The ways that a turn can end, as parallel arrays with one entry for each start and exit."""

    def __init__(self, exits: list[Exit], begin: Any, stay: Any, leave: Any) -> None:
        self.exits = exits
        self._begin, self._stay, self._leave = begin, stay, leave
        chances = self._from(begin.toarray())
        self.start, self.exit = np.nonzero(chances > 0)
        self.chance = chances[self.start, self.exit]
        #: The states from which the turn may go on for ever.
        self.endless = chances.sum(axis=1) < 1 - 1e-9
        self.to = np.array([each.spot for each in exits], dtype=int)[self.exit]
        self.runs = LEVELS[self.start] - np.array([each.level for each in exits], dtype=int)[self.exit]

    def _solver(self) -> Any:
        return splu(sparse.csc_array(sparse.eye_array(self._stay.shape[0]) - self._stay))

    def _from(self, starts: Floats) -> Floats:
        chances: Floats = (self._leave.T @ self._solver().solve(starts.T, "T")).T
        return chances

    def by_count(self, starts: Floats, exit_values: Floats) -> tuple[Floats, Floats]:
        """For each state and count: how often it is reached from `starts`, and the value to expect from it."""
        solver = self._solver()
        return solver.solve(starts @ self._begin, "T"), solver.solve(self._leave @ exit_values)

    def mid_turn(self, spot: int, count: Count) -> Floats:
        """The chance of each of `exits` from a count that has carried over."""
        start = np.zeros((1, self._stay.shape[0]))
        start[0, spot * len(COUNTS) + COUNTS.index(count)] = 1
        chances: Floats = self._from(start)[0]
        return chances


@lru_cache(maxsize=96)
def turn(defense: Defense, batter: Any, legs: tuple[Hashable, ...]) -> Turn:
    return Turn(defense, batter, legs)
