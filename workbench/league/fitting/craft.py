"""What a system must supply for its cards to be fitted, and the league's average side that is made from it."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, NamedTuple

from workbench.baseball.diamond import POSITIONS
from workbench.files import rule_sets
from workbench.files.card import Card
from workbench.files.document import storable
from workbench.files.library import from_data, stock, team
from workbench.files.team import BATTERS
from workbench.league.fitting import traits
from workbench.league.fitting.aim import Aim
from workbench.league.fitting.line import Line, line_of
from workbench.league.fitting.opposition import Opposition
from workbench.league.fitting.probe import Model, probed
from workbench.league.fitting.search import Space
from workbench.league.record import BATTER, PITCHER, Record, Totals
from workbench.odds.inning import run_expectancy

Data = dict[str, Any]
TABLES = {False: "batting", True: "pitching"}
NOBODY = Record("average", "Average")


#: Round figures, for each kind of hit, a walk and a hit batter.
_RUNS_OVER_AN_OUT, _TRIPS_AN_INNING = (0.73, 1.03, 1.3, 1.65, 0.58, 0.58), 4.25


class Era(NamedTuple):
    side: Opposition
    #: The league's errors, over those of the system's own average side.
    errors: float
    #: What every runner's speed gains, in standard deviations.
    pace: float


class Craft(ABC):
    system: ClassVar[str]
    #: It changes whenever the same record would get another card.
    version: ClassVar[int] = 1
    #: Whether the system's odds depend on which hand a player bats or throws with.
    has_hands: ClassVar[bool] = True
    #: The share of its runs that a side gains if all its men are one standard deviation faster.
    runs_a_speed: ClassVar[float] = 0.0
    #: What nine average batters must score, over the real runs, for the real lineups to score those.
    runs_aim: ClassVar[float] = 1.0
    #: The most cards that the exact engine is asked about in one fit.
    checks: ClassVar[int] = 2
    #: The model's error is far below a thin record's own, unless the model is only good near its card.
    checks_thin_records: ClassVar[bool] = False
    #: False checks a card with the bases empty, and allows for men on as the league's average card needs.
    checks_whole_season: ClassVar[bool] = True
    #: Bundled stand-ins that a major-league season plays with, in a game that was made for softball.
    baseball_charts: ClassVar[tuple[str, ...]] = ()

    def __init__(self, totals: Totals) -> None:
        self.totals = totals
        names = () if totals.year is None else self.baseball_charts
        self.rules = rule_sets.rules(self.system, charts=[stock(self.system, f"charts/{name}") for name in names])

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

    def _slack(self, pitching: bool) -> dict[str, float]:
        """How many times more than usual a measure may be missed, where the card has little say in it."""
        return {}

    def _team(self, errors: float) -> Data | None:
        """The ratings of a team that errs this many times as often as the system's average one, if teams have any."""
        return None

    def _model(self, space: Space, card: Card, pitching: bool, opposition: Opposition) -> Model:
        return probed(space, card, pitching, opposition)

    def _first_model(self, space: Space, card: Card, pitching: bool, opposition: Opposition) -> Model:
        """The model for a draft, which may be a rougher one."""
        return self._model(space, card, pitching, opposition)

    def _finished(self, before: Card, after: Card, locked: Collection[str]) -> Card:
        """The card with any ratings that follow from those that the search moved."""
        return after

    def _settled(self, space: Space) -> Collection[str]:
        """The keys that only the first search may move, because they change what the model leaves out."""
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

    def _running(self, legs: traits.Legs, pace: float) -> Data:
        return self._legs(legs._replace(speed=legs.speed + pace))

    def _average(self, pitching: bool, table: Data, errors: float, pace: float) -> Card:
        tables = {"invented": True, TABLES[pitching]: table}
        if not pitching:
            tables["running"] = self._running(traits.legs(NOBODY, self.totals.batting)._replace(speed=0.0), pace)
        gloves = [traits.Glove(position) for position in POSITIONS[1:] if not pitching]
        name = f"Average {'Pitcher' if pitching else 'Batter'}"
        return self._card(replace(NOBODY, name=name), errors, tables, gloves)

    def _turn(self, side: Opposition, pitching: bool, line: Line, errors: float, pace: float = 0.0) -> Opposition:
        """The average side, in a league of these errors and this pace, with one of its two cards fitted again."""
        batter = self._average(False, side.batter.get("batting"), errors, pace)
        pitcher = self._average(True, side.pitcher.get("pitching"), errors, pace)
        card, ratings = pitcher if pitching else batter, self._team(errors)
        aim = self._aim(card, line, pitching, side=Opposition(self.rules, batter, pitcher, ratings))
        card = self._finished(card, aim.fit(aim.near(card), 3, self._settled(aim.space)), ())
        batter, pitcher = (batter, self._evened(card)) if pitching else (card, pitcher)
        return Opposition(self.rules, batter, pitcher, ratings)

    def _pace(self, side: Opposition) -> float:
        """Records do not say how boldly a league ran the bases, so its runs do."""
        if not self.runs_a_speed or not (real := traits.runs_an_inning(self.totals)):
            return 0.0
        nine = team("Average", [side.batter] * BATTERS, side.pitcher)
        runs = run_expectancy(nine, nine, rules=self.rules).to_numpy()[0, 0]
        # The players' cards do not share what the average pair still misses the league's rates by.
        missed = side.shares(side.batter, False) - self.league.shares
        runs = float(runs - _TRIPS_AN_INNING * missed[:6] @ _RUNS_OVER_AN_OUT)
        return traits.held((self.runs_aim * real / runs - 1) / self.runs_a_speed, -1, 1)

    @cached_property
    def _era(self) -> Era:
        """The pitcher goes halfway to the league's rates, and then he and the batter take turns."""
        batter, pitcher = (self._average(pitching, self._blank(pitching), 1.0, 0.0) for pitching in (False, True))
        side, league, errors = Opposition(self.rules, batter, pitcher), self.league, 1.0
        halfway = league._replace(shares=(league.shares + side.shares(batter, False)) / 2)
        side = self._turn(self._turn(side, True, halfway, errors), False, league, errors)
        if wanted := traits.reached_on_errors(self.totals):
            errors = wanted / float(side.expected(side.batter, False)["error"])
        side = self._turn(side, True, league, errors)
        pace = self._pace(side)
        side = self._turn(side, False, league, errors, pace)
        hands = self.totals if self.has_hands else None
        return Era(Opposition(self.rules, side.batter, side.pitcher, self._team(errors), hands), errors, pace)

    def _aim(
        self, card: Card, line: Line, pitching: bool, locked: Collection[str] = (), side: Opposition | None = None
    ) -> Aim:
        side, line = side or self._era.side, line.loosened(self._slack(pitching))
        return Aim(self._space(card, pitching, side), line, pitching, side, self._model, locked)
