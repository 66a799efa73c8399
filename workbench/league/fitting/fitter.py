"""What every system's fitter shares: the league's average side, the fit, and the account of it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar

from workbench.baseball.diamond import POSITIONS
from workbench.errors import InputError, hint, one_of, shown
from workbench.files import rule_sets
from workbench.files.card import Card, need
from workbench.files.document import storable
from workbench.files.library import from_data, stock
from workbench.league.fitting import traits
from workbench.league.fitting.aim import Aim
from workbench.league.fitting.line import Floats, Line, line_of
from workbench.league.fitting.opposition import Opposition
from workbench.league.fitting.probe import Model, probed
from workbench.league.fitting.report import Repair, Report, repairs, report
from workbench.league.fitting.search import Space
from workbench.league.record import BATTER, PITCHER, Record, Totals
from workbench.odds.plate import PlateAppearance

Data = dict[str, Any]
_TABLES = {False: "batting", True: "pitching"}
_NOBODY = Record("average", "Average")


class Fitter(ABC):
    """Makes one system's cards for one league. Get one from `fitter_for`."""

    system: ClassVar[str]
    #: It changes whenever the same record would get another card.
    version: ClassVar[int] = 1
    #: Whether the system's odds depend on which hand a player bats or throws with.
    has_hands: ClassVar[bool] = True
    #: The most cards that the exact engine is asked about in one fit.
    checks: ClassVar[int] = 2

    def __init__(self, totals: Totals) -> None:
        self.totals = totals
        self.rules = rule_sets.rules(self.system)

    def __reduce__(self) -> tuple[Any, ...]:
        from workbench.league.fitting import fitter_for

        return fitter_for, (self.system, self.totals)

    @abstractmethod
    def _blank(self, pitching: bool) -> Data:
        """The table from which the league's average [batting] or [pitching] is fitted."""

    @abstractmethod
    def _draft(self, record: Record, line: Line, pitching: bool, in_brief: bool) -> Data:
        """A [batting] or [pitching] table by rule of thumb. A pitcher's own batting is printed `in_brief`."""

    @abstractmethod
    def _legs(self, legs: traits.Legs) -> Data:
        """A [running] table."""

    @abstractmethod
    def _gloves(self, gloves: list[traits.Glove], errors: float) -> Data:
        """The tables for a fielder, in a league that errs `errors` times as often as the system's average side."""

    @abstractmethod
    def _space(self, card: Card, pitching: bool, opposition: Opposition) -> Space:
        """What the search may change. It would rather stay near this card."""

    def _team(self, errors: float) -> Data | None:
        """The ratings of a team that errs this many times as often as the system's average one, if teams have any."""
        return None

    def _model(self, space: Space, card: Card, pitching: bool, opposition: Opposition) -> Model:
        return probed(space, card, pitching, opposition)

    def _settled(self, space: Space) -> Collection[str]:
        """The keys that the manager reads. To polish them would move the very thing being allowed for."""
        return ()

    def _evened(self, pitcher: Card) -> Card:
        """The average pitcher, who is fitted against one hand, made the same against the other."""
        return pitcher

    @cached_property
    def league(self) -> Line:
        """The league's rates. Any that it did not record are those of the system's own average cards."""
        batter, pitcher = (stock(self.system, f"average_{role}") for role in (BATTER, PITCHER))
        shares = Opposition(self.rules, batter, pitcher).shares(batter, False)
        line = Line(shares, shares)
        for record in (self.totals.pitching, self.totals.batting):
            if record.trips:
                # Where sacrifice flies were not kept they are among the at-bats or the bunts.
                line = line_of(replace(record, counts={"SF": 0, **record.counts}), line)
        return Line(line.shares, line.shares, bunts=line.bunts)

    def _card(self, record: Record, errors: float, tables: Data, gloves: list[traits.Glove] | None = None) -> Card:
        data: Data = {"format": 1, "system": self.system, "name": record.name}
        if self.has_hands:
            data |= {"bats": record.bats or "R", "throws": record.throws or "R"}
        gloves = traits.gloves(record, self.totals) if gloves is None else gloves
        if "pitching" in tables and all(glove.position != "P" for glove in gloves):
            gloves = [traits.Glove("P"), *gloves]
        card: Card = from_data(storable(data | tables | self._gloves(gloves, errors)), record.name)
        return card

    def _average(self, pitching: bool, table: Data, errors: float) -> Card:
        tables = {"invented": True, _TABLES[pitching]: table}
        if not pitching:
            tables["running"] = self._legs(traits.legs(_NOBODY, self.totals.batting)._replace(speed=0.0))
        gloves = [traits.Glove(position) for position in POSITIONS[1:] if not pitching]
        name = f"Average {'Pitcher' if pitching else 'Batter'}"
        return self._card(replace(_NOBODY, name=name), errors, tables, gloves)

    @cached_property
    def _side(self) -> tuple[Opposition, float]:
        """The average side, and its errors. The pitcher goes halfway to the league's rates, and then they take turns."""
        errors, cards = 1.0, [self._average(pitching, self._blank(pitching), 1.0) for pitching in (False, True)]
        for turn, pitching in enumerate((True, False, True, False)):
            if turn == 2 and (wanted := traits.reached_on_errors(self.totals)):
                errors = wanted / float(Opposition(self.rules, cards[0], cards[1]).expected(cards[0], False)["error"])
                cards = [self._average(bool(at), card.get(_TABLES[bool(at)]), errors) for at, card in enumerate(cards)]
            card, side, line = (
                cards[pitching],
                Opposition(self.rules, cards[0], cards[1], self._team(errors)),
                self.league,
            )
            if turn == 0:
                line = line._replace(shares=(line.shares + side.shares(card, pitching)) / 2)
            aim = Aim(self._space(card, pitching, side), line, pitching, side, self._model)
            card = aim.fit(card, None, 3, self._settled(aim.space))
            cards[pitching] = self._evened(card) if pitching else card
        hands = self.totals if self.has_hands else None
        return Opposition(self.rules, cards[0], cards[1], self._team(errors), hands), errors

    @property
    def average_batter(self) -> Card:
        """He also has the league's average legs, and its average glove at every position."""
        return self._side[0].batter

    @cached_property
    def average_pitcher(self) -> Card:
        """Against `average_batter` he gives the league's rates. He bats as the league's pitchers did."""
        return self._with_bat(self._side[0].pitcher, _NOBODY)

    def team_ratings(self, records: Iterable[Record] = ()) -> Data | None:
        """The `ratings` of a team of these players, or of the average team. It is None in most systems."""
        return self._team(self._side[1] * traits.team_errors(records, self.totals))

    @cached_property
    def _offsets(self) -> dict[bool, Floats]:
        side = self._side[0]
        return {
            pitching: self._aim(card, self.league, pitching).offset(card)
            for pitching, card in ((False, side.batter), (True, side.pitcher))
        }

    def _aim(self, card: Card, line: Line, pitching: bool, locked: Collection[str] = ()) -> Aim:
        side = self._side[0]
        return Aim(self._space(card, pitching, side), line, pitching, side, self._model, locked)

    def _line(self, record: Record, is_pitcher: bool = False) -> Line:
        if record.role == PITCHER:
            return line_of(record, self.league)
        theirs = self.totals.pitchers_batting
        if (is_pitcher or (record.fielding and record.fielding[0].position == "P")) and theirs.trips:
            return line_of(record, line_of(theirs, self.league), "the pitchers'")
        return line_of(record, self.league)

    def _with_bat(self, pitcher: Card, record: Record) -> Card:
        """A pitcher's few turns at bat are fitted by the model alone."""
        line = self._line(record, is_pitcher=True)
        league = self.totals.pitchers_batting if self.totals.pitchers_batting.trips else None
        legs = traits.legs(record, league or self.totals.batting)
        if line.weight == 1:
            legs = traits.legs(record, self.totals.batting)
        elif league:
            legs = legs._replace(speed=-2.0)
        card = pitcher.edit({"batting": self._draft(record, line, False, line.weight < 1), "running": self._legs(legs)})
        aim = self._aim(card, line, False)
        checks = self.checks if line.weight == 1 or not self.has_hands else 0
        return aim.fit(card, self._offsets[False], checks, self._settled(aim.space))

    def fit(self, record: Record, start: Card | None = None, locked: Iterable[str] = ()) -> Card:
        """The card whose exact rates against this league come closest to the record's.

        With `start`, that card's hitting or pitching is refitted and the rest of it is kept. `locked` are dotted
        keys of `start` that must stay: cells, columns or whole tables.
        """
        record = Record.of(record)
        pitching, line = record.role == PITCHER, self._line(record)
        table, kept = _TABLES[pitching], self._locks(start, locked)
        card = start
        if card is None or card.get(table) is None:
            tables = {table: self._draft(record, line, pitching, False)}
            if not pitching:
                tables["running"] = self._legs(traits.legs(record, self.totals.batting))
            card = card.edit({table: tables[table]}) if card else self._card(record, self._side[1], tables)
        if start is None and pitching:
            card = self._with_bat(card, record.batting or _NOBODY)
        season = {**record.counts, **record.rates, "id": record.id, "team": record.team, "year": record.year}
        if not any(key.partition(".")[0] == "season" for key in kept):
            card = card.edit({"season": season})
        aim = self._aim(card, line, pitching, kept)
        checks = self.checks if line.weight == 1 or not self.has_hands else 1
        if start is None:
            return aim.fit(card, self._offsets[pitching], checks, self._settled(aim.space))
        found = aim.fit(card, None, checks, self._settled(aim.space))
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
        return self._side[0].expected(
            card, card.can_pitch if pitching is None else one_of("pitching", pitching, _TABLES)
        )

    def _appraisal(self, card: Card, record: Record, locked: Iterable[str] = ()) -> Aim:
        record = Record.of(record)
        pitching, kept = record.role == PITCHER, self._locks(need(card, "card"), locked)
        line = self._line(record, is_pitcher=card.can_pitch)
        return self._aim(need(card, record.role, _TABLES[pitching]), line, pitching, kept)

    def report(self, card: Card, record: Record) -> Report:
        """Real beside implied rates, worst first, with what was borrowed and what is out of the dice's reach."""
        return report(self._appraisal(card, record), card)

    def repairs(self, card: Card, record: Record, locked: Iterable[str] = ()) -> list[Repair]:
        """The changes to one cell that bring the card nearest to the record, best first. There may be none."""
        return repairs(self._appraisal(card, record, locked), card)


def _keys(table: Data) -> Iterator[str]:
    for key, value in table.items():
        yield from (f"{key}.{each}" for each in _keys(value)) if isinstance(value, dict) else (key,)
