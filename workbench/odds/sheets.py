"""What each result does to the runners, as rows of floats that many turns can share."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from workbench.baseball.rules import Rules
from workbench.baseball.situation import Fielders, Situation
from workbench.odds.memo import Known, parts_of
from workbench.odds.states import Floats, Numbering, effect_number

PLAYERS = frozenset({"batter", "pitcher", "half", "place"})
RUNNERS = frozenset({"at_plate", "on_first", "on_second", "on_third"})
MOST_RESULTS = 20_000
MOST_SHEETS = 4000


class _Sheet(NamedTuple):
    seen: frozenset[int] = frozenset()
    #: The results that read more of the situation than this sheet's key holds.
    passed_on: frozenset[int] = frozenset()
    rows: Floats = np.empty(0)


_BLANK = _Sheet()


@lru_cache(maxsize=8)
def _results(rules: Rules) -> Numbering[Hashable]:
    return Numbering()


class Sheets:
    """For one set of fielders in one park. A sheet is replaced and never changed, so threads can share them."""

    def __init__(self, rules: Rules, results: Numbering[Hashable]) -> None:
        self.results = results
        self._field = parts_of(rules).field
        self._sheets: dict[Hashable, _Sheet] = {}

    def result_rows(self, pitch: Known) -> tuple[Floats, frozenset[int]]:
        """Rows of result, chance and chance without reading a stand-in; and the set of those results."""
        number = self.results
        found: tuple[Floats, frozenset[int]] | None = pitch.derived.get(number)
        if found is None:
            ways, total = pitch.tally
            rows: list[Any] = []
            for result, marked, weight in ways:
                rows += (number(result), weight / total, 0 if marked else weight / total)
            found = pitch.derived[number] = np.array(rows).reshape(-1, 3), frozenset(rows[::3])
        return found

    def effect_rows(self, s: Situation, needed: frozenset[int]) -> list[Floats]:
        """Flat runs of result, effect and the two chances, for at least the `needed` results."""
        anyone = (s.outs, s.bases, s.calls)
        shared = self._sheet(anyone, s, needed, PLAYERS | RUNNERS)
        needed &= shared.passed_on
        if not needed:
            return [shared.rows]
        by_legs = self._sheet((anyone, s.at_plate, s.on_first, s.on_second, s.on_third), s, needed, PLAYERS)
        needed &= by_legs.passed_on
        return [shared.rows, by_legs.rows, *([self._read(s, needed, frozenset())[0]] if needed else [])]

    def _sheet(self, key: Hashable, situation: Situation, needed: frozenset[int], unknown: frozenset[str]) -> _Sheet:
        sheet = self._sheets.get(key, _BLANK)
        if not needed <= sheet.seen:
            rows, passed_on = self._read(situation, needed - sheet.seen, unknown)
            if len(self._sheets) >= MOST_SHEETS:
                self._sheets = {}
            sheet = _Sheet(sheet.seen | needed, sheet.passed_on.union(passed_on), np.concatenate([sheet.rows, rows]))
            self._sheets[key] = sheet
        return sheet

    def _read(self, situation: Situation, results: Iterable[int], unknown: frozenset[str]) -> tuple[Floats, list[int]]:
        field, things, bases, outs = self._field, self.results.things, situation.bases, situation.outs
        rows: list[float] = []
        passed_on = []
        for result in results:
            (ways, total), reads, derived = field(situation, things[result])
            if not unknown.isdisjoint(reads):
                passed_on.append(result)
                continue
            own = derived.get((result, bases, outs))
            if own is None:
                own = []
                for play, marked, weight in ways:
                    own += (result, effect_number(play, bases, outs), weight / total, 0 if marked else weight / total)
                derived[result, bases, outs] = own
            rows += own
        return np.array(rows, dtype=float), passed_on


@lru_cache(maxsize=6)
def _sheets(rules: Rules, results: Numbering[Hashable], fielders: Fielders, park: Any) -> Sheets:
    return Sheets(rules, results)


def sheets_for(rules: Rules, fielders: Fielders, park: Any) -> Sheets:
    if len(_results(rules).things) > MOST_RESULTS:
        # A system whose results carry ratings makes new ones with every edit.
        _results.cache_clear()
    return _sheets(rules, _results(rules), fielders, park)
