"""Fitting one player's card, and giving an account of it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any

from workbench.errors import InputError, hint, one_of, shown
from workbench.files import rule_sets
from workbench.files.card import Card, need
from workbench.league.fitting import traits
from workbench.league.fitting.aim import Aim
from workbench.league.fitting.craft import NOBODY, TABLES, Craft, Data
from workbench.league.fitting.line import Floats, Line, line_of
from workbench.league.fitting.report import Repair, Report, repairs, report
from workbench.league.record import PITCHER, Record
from workbench.odds.plate import PlateAppearance


class Fitter(Craft):
    """Makes one system's cards for one league. Get one from `fitter_for`."""

    def __reduce__(self) -> tuple[Any, ...]:
        from workbench.league.fitting import fitter_for

        return fitter_for, (self.system, self.totals)

    @property
    def average_batter(self) -> Card:
        """He also has the league's average legs, and its average glove at every position."""
        return self._era.side.batter

    @cached_property
    def average_pitcher(self) -> Card:
        """Against `average_batter` he gives the league's rates. He bats as the league's pitchers did."""
        return self._with_bat(self._era.side.pitcher, NOBODY)

    def team_ratings(self, records: Iterable[Record] = ()) -> Data | None:
        """The `ratings` of a team of these players, or of the average team. It is None in most systems."""
        return self._team(self._era.errors * traits.team_errors(records, self.totals))

    @cached_property
    def _offsets(self) -> dict[bool, Floats]:
        side = self._era.side
        return {
            pitching: self._aim(card, self.league, pitching).near(card).offset
            for pitching, card in ((False, side.batter), (True, side.pitcher))
        }

    def _line(self, record: Record, is_pitcher: bool = False) -> Line:
        if record.role == PITCHER:
            return line_of(record, self.league)
        theirs = self.totals.pitchers_batting
        if (is_pitcher or (record.fielding and record.fielding[0].position == "P")) and theirs.trips:
            return line_of(record, line_of(theirs, self.league), "the pitchers'")
        return line_of(record, self.league)

    def _with_bat(self, pitcher: Card, record: Record) -> Card:
        line = self._line(record, is_pitcher=True)
        league = self.totals.pitchers_batting if self.totals.pitchers_batting.trips else None
        legs = traits.legs(record, league or self.totals.batting)
        if line.weight == 1:
            legs = traits.legs(record, self.totals.batting)
        elif league:
            legs = legs._replace(speed=-2.0)
        card = pitcher.edit(
            {
                "batting": self._draft(record, line, False, line.weight < 1),
                "running": self._running(legs, self._era.pace),
            }
        )
        # The dice can seldom strike a man out as often as pitchers do, and to try would spoil his other rates.
        return self._from_draft(self._aim(card, line.loosened({"K": 8} if line.weight < 1 else {}), False), card)

    def _from_draft(self, aim: Aim, draft: Card) -> Card:
        checks = self.checks if aim.line.weight == 1 or self.checks_thin_records else 0
        offset = self._offsets[aim.pitching]
        start = aim.near(draft, offset, self._first_model)
        found = aim.fit(start, checks, self._settled(aim.space), None if self.checks_whole_season else offset)
        return self._finished(draft, found, ())

    def fit(self, record: Record, start: Card | None = None, locked: Iterable[str] = ()) -> Card:
        """The card whose exact rates against this league come closest to the record's.

        With `start`, that card's hitting or pitching is refitted and the rest of it is kept. `locked` are dotted
        keys of `start` that must stay: cells, columns or whole tables.
        """
        record = Record.of(record)
        pitching, line = record.role == PITCHER, self._line(record)
        table, kept = TABLES[pitching], self._locks(start, locked)
        card = start
        if card is None or card.get(table) is None:
            tables = {table: self._draft(record, line, pitching, False)}
            if not pitching:
                tables["running"] = self._running(traits.legs(record, self.totals.batting), self._era.pace)
            card = card.edit({table: tables[table]}) if card else self._card(record, self._era.errors, tables)
        if start is None and pitching:
            if record.batting and record.batting.trips:
                card = self._with_bat(card, record.batting)
            else:
                card = card.edit({key: self.average_pitcher.get(key) for key in ("batting", "running")})
        season = {**record.counts, **record.rates, "id": record.id, "team": record.team, "year": record.year}
        if not any(key.partition(".")[0] == "season" for key in kept):
            card = card.edit({"season": season})
        aim = self._aim(card, line, pitching, kept)
        if start is None:
            return self._from_draft(aim, card)
        found = self._finished(card, aim.fit(aim.near(card), self.checks, self._settled(aim.space)), kept)
        return min(card, found, key=lambda each: aim.misfit(aim.exact(each)))

    def _locks(self, card: Card | None, locked: Iterable[str]) -> tuple[str, ...]:
        keys = (locked,) if isinstance(locked, str) or not isinstance(locked, Iterable) else tuple(locked)
        if card is None:
            if keys:
                raise InputError("locked: there is no card to keep these from. Give start= too.")
            return ()
        rule_sets.rules_for(self.rules, need(card, "card to start from"))
        for key in keys:
            if not isinstance(key, str) or card.get(key) is None:
                raise InputError(f"locked: {card.name} has no {shown(key)}. {hint(key, _keys(card.to_dict()))}")
        return keys

    def expected(self, card: Card, pitching: bool | None = None) -> PlateAppearance:
        """The card's plate appearances against the league, exactly. A pitcher's are those of the men he faces."""
        need(card, "card")
        return self._era.side.expected(
            card, card.can_pitch if pitching is None else one_of("pitching", pitching, TABLES)
        )

    def _appraisal(self, card: Card, record: Record, locked: Iterable[str] = ()) -> Aim:
        record = Record.of(record)
        pitching, kept = record.role == PITCHER, self._locks(need(card, "card"), locked)
        line = self._line(record, is_pitcher=card.can_pitch)
        return self._aim(need(card, record.role, TABLES[pitching]), line, pitching, kept)

    def report(self, card: Card, record: Record) -> Report:
        """Real beside implied rates, worst first, with what was borrowed and what is out of the dice's reach."""
        return report(self._appraisal(card, record), card)

    def repairs(self, card: Card, record: Record, locked: Iterable[str] = ()) -> list[Repair]:
        """The changes to one cell that bring the card nearest to the record, best first. There may be none."""
        return repairs(self._appraisal(card, record, locked), card)


def _keys(table: Data) -> Iterator[str]:
    for key, value in table.items():
        yield from (f"{key}.{each}" for each in _keys(value)) if isinstance(value, dict) else (key,)
