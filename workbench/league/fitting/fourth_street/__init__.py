"""Fitting 4th Street cards."""

from __future__ import annotations

from collections.abc import Collection

from workbench.files.card import Card
from workbench.league.fitting import traits
from workbench.league.fitting.craft import Data
from workbench.league.fitting.fitter import Fitter
from workbench.league.fitting.fourth_street import drafts, model, space
from workbench.league.fitting.line import Line
from workbench.league.fitting.opposition import Opposition
from workbench.league.fitting.probe import Model
from workbench.league.fitting.search import Space
from workbench.league.record import Record


class FourthStreetFitter(Fitter):
    system = "fourth_street"
    runs_a_speed = 0.03
    # The default manager bunts with a real lineup's weak batters, and never with an average one.
    runs_aim = 1.015

    def _blank(self, pitching: bool) -> Data:
        if pitching:
            return drafts.blank_pitching(self.league, traits.arm(Record("", ""), self.totals))
        return drafts.blank_batting()

    def _draft(self, record: Record, line: Line, pitching: bool, in_brief: bool) -> Data:
        side = self._era.side
        if pitching:
            return drafts.pitching(side.pitcher.get("pitching"), line, self.league, traits.arm(record, self.totals))
        return drafts.batting(side.batter.get("batting"), line, self.league, record.bats or "R", in_brief)

    def _legs(self, legs: traits.Legs) -> Data:
        return drafts.running(legs)

    def _gloves(self, gloves: list[traits.Glove], errors: float) -> Data:
        return {"fielding": drafts.fielding(gloves, errors)} if gloves else {}

    def _space(self, card: Card, pitching: bool, opposition: Opposition) -> Space:
        return space.space(card, pitching, opposition)

    def _model(self, space: Space, card: Card, pitching: bool, opposition: Opposition) -> Model:
        return model.model(space, card, pitching, opposition)

    def _settled(self, space: Space) -> Collection[str]:
        return [key for key in space.keys if key.endswith(("infield.grade", "outfield.grade"))]

    def _evened(self, pitcher: Card) -> Card:
        return pitcher.edit({"pitching.vs_left": pitcher.get("pitching.vs_right")})
