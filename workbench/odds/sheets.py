"""What each result does to the runners, as rows of floats that many turns can share."""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from workbench.baseball.rules import Rules
from workbench.baseball.situation import Fielders, Situation
from workbench.odds.fielding import Fielding, Waiting
from workbench.odds.memo import Known
from workbench.odds.states import Floats, Numbering

PLAYERS = frozenset({"batter", "pitcher", "half", "place"})
RUNNERS = frozenset({"at_plate", "on_first", "on_second", "on_third"})
MOST_RESULTS = 20_000
MOST_SHEETS = 4000


class _Sheet(NamedTuple):
    seen: frozenset[int] = frozenset()
    #: The results that read more of the situation than this sheet's key holds.
    passed_on: tuple[Waiting, ...] = ()
    rows: Floats = np.empty((0, 4))


_BLANK = _Sheet()


class Results:
    """Numbers for what `pitch` returns, and for the balls: the results that `field` can tell apart."""

    def __init__(self, rules: Rules) -> None:
        self.results: Numbering[Hashable] = Numbering()
        self.balls: Numbering[Hashable] = Numbering()
        # A manager is shown the whole result.
        self._as_fielded = None if rules.manager else rules.system.as_fielded
        self._numbers: dict[Hashable, tuple[int, int]] = {}

    def numbers(self, result: Hashable) -> tuple[int, int]:
        found = self._numbers.get(result)
        if found is None:
            ball = self.balls(self._as_fielded(result) if self._as_fielded else result)
            found = self._numbers[result] = self.results(result), ball
        return found

    def ball(self, result: Hashable) -> Hashable:
        return self.balls.things[self.numbers(result)[1]]

    def rows(self, pitch: Known) -> tuple[Floats, frozenset[int]]:
        """Rows of result, ball, chance and chance without reading a stand-in; and the set of those balls."""
        found: tuple[Floats, frozenset[int]] | None = pitch.derived.get(self)
        if found is None:
            ways, total = pitch.tally
            rows: list[Any] = []
            for result, marked, weight in ways:
                chance = weight / total
                rows += (*self.numbers(result), chance, 0 if marked else chance)
            found = pitch.derived[self] = np.array(rows).reshape(-1, 4), frozenset(rows[1::4])
        return found


@lru_cache(maxsize=8)
def _results(rules: Rules) -> Results:
    return Results(rules)


class Sheets:
    """For one set of fielders in one park. A sheet is replaced and never changed, so threads can share them."""

    def __init__(self, rules: Rules, results: Results) -> None:
        self._rules, self.results = rules, results
        self._kept = self._blank()

    def _blank(self) -> tuple[Fielding, dict[Hashable, _Sheet]]:
        return Fielding(self._rules, self.results.balls.things), {}

    def effect_rows(self, s: Situation, needed: frozenset[int]) -> list[Floats]:
        """Rows of ball, effect and the two chances, for at least the `needed` balls."""
        fielding, sheets = self._kept
        if fielding.is_full:
            fielding, sheets = self._kept = self._blank()
        elif len(sheets) >= MOST_SHEETS:
            fielding, sheets = self._kept = fielding, {}
        anyone = (s.outs, s.bases, s.calls)
        shared = sheets.get(anyone, _BLANK)
        if not needed <= shared.seen:
            more = fielding.rows(s, [fielding.start(s, needed - shared.seen)], PLAYERS | RUNNERS)
            shared = sheets[anyone] = _extended(shared, needed, *more)
        if not shared.passed_on:
            return [shared.rows]
        legs = (anyone, s.at_plate, s.on_first, s.on_second, s.on_third)
        by_legs = sheets.get(legs, _BLANK)
        if not needed <= by_legs.seen:
            more = fielding.rows(s, _among(shared.passed_on, needed - by_legs.seen), PLAYERS)
            by_legs = sheets[legs] = _extended(by_legs, needed, *more)
        waiting = _among(by_legs.passed_on, needed)
        return [shared.rows, by_legs.rows, *([fielding.rows(s, waiting, frozenset())[0]] if waiting else [])]


def _among(waiting: tuple[Waiting, ...], needed: frozenset[int]) -> list[Waiting]:
    return [Waiting(node, name, some) for node, name, results in waiting if (some := needed.intersection(results))]


def _extended(sheet: _Sheet, needed: frozenset[int], rows: Floats, passed_on: list[Waiting]) -> _Sheet:
    if sheet is _BLANK:
        return _Sheet(needed, tuple(passed_on), rows)
    return _Sheet(sheet.seen | needed, (*sheet.passed_on, *passed_on), np.concatenate([sheet.rows, rows]))


@lru_cache(maxsize=6)
def _sheets(rules: Rules, results: Results, fielders: Fielders, park: Any) -> Sheets:
    return Sheets(rules, results)


def sheets_for(rules: Rules, fielders: Fielders, park: Any) -> Sheets:
    if len(_results(rules).results.things) > MOST_RESULTS:
        # A system whose results carry ratings makes new ones with every edit.
        _results.cache_clear()
    return _sheets(rules, _results(rules), fielders, park)
