"""One card on its way to one line: the quick model proposes, and the exact engine checks."""

from __future__ import annotations

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from workbench.files.card import Card
from workbench.league.fitting.line import MEASURES, SCALES, Floats, Line, measures
from workbench.league.fitting.opposition import Opposition
from workbench.league.fitting.probe import Model
from workbench.league.fitting.search import Ints, Misses, Space, search

#: What a batter gains against a pitcher of the other hand, as a share of each of `ENDINGS`. These are round
#: figures for half of the usual gap, because the batter's card and the pitcher's each carry one half.
_PLATOON = np.array([0.02, 0.06, 0.06, 0.1, 0.12, 0.0, -0.08, 0.0, 0.0])
#: No record gives a player's own splits, so they are held this many times more loosely than his totals.
_LOOSE_SPLITS = 7.0
#: The misfit that the exact check may add to the model's before the card is polished again.
_SURPRISE = 0.8


@dataclass(frozen=True)
class Aim:
    space: Space
    line: Line
    pitching: bool
    opposition: Opposition
    #: Gives the quick model of the cards near one card.
    model_near: Callable[[Space, Card, bool, Opposition], Model]
    locked: Collection[str] = ()

    @cached_property
    def target(self) -> Floats:
        return measures(self.line.shares)

    @cached_property
    def free(self) -> NDArray[np.bool_]:
        return np.array([not is_locked(key, self.locked) for key in self.space.keys], dtype=bool)

    def exact(self, card: Card) -> Floats:
        return measures(self.opposition.shares(card, self.pitching))

    def misfit(self, rates: Floats) -> float:
        return float((((rates - self.target) / self.line.scales) ** 2).sum())

    def _quick(self, card: Card) -> tuple[Model, Callable[[Floats], Floats]]:
        """The model, and what mixes its shares over the league's hands."""
        weights = np.array([share for _, share in self.opposition.hands(card, self.pitching)], dtype=float)

        def mixed(shares: Floats) -> Floats:
            return measures(weights @ (shares / np.maximum(shares.sum(axis=-1, keepdims=True), 1e-12)))

        return self.model_near(self.space, card, self.pitching, self.opposition), mixed

    def offset(self, card: Card) -> Floats:
        """What the model misses at this card: steals, bunts, free passes and pitches that only move the count."""
        model, mixed = self._quick(card)
        offset: Floats = self.exact(card) - mixed(model(self.space.read(card)[None]))[0]
        return offset

    def rates_near(self, card: Card) -> Callable[[Ints], Floats]:
        """The model's measures, set to agree with the engine at this card."""
        model, mixed = self._quick(card)
        offset = self.exact(card) - mixed(model(self.space.read(card)[None]))[0]
        return lambda rows: mixed(model(rows)) + offset

    def _split(self, card: Card) -> Floats:
        """The measures against left-handers, less those against right-handers."""
        sign = {"R": 1, "L": -1}.get(card.get("throws" if self.pitching else "bats"), 0)
        gain = self.line.shares * _PLATOON * sign / 2
        gain[-1] = -gain.sum()
        return measures(self.line.shares + gain) - measures(self.line.shares - gain)

    def _step(self, card: Card, offset: Floats | None, free: NDArray[np.bool_]) -> tuple[Card, float]:
        """The best card near this one, and the misfit that the model expects of it."""
        (model, mixed), values = self._quick(card), self.space.read(card)
        if offset is None:
            offset = self.exact(card) - mixed(model(values[None]))[0]
        wanted, scales, split = self.target - offset, self.line.scales, self._split(card)

        def misses(rows: Ints) -> Floats:
            shares = model(rows)
            missed: Floats = (mixed(shares) - wanted) / scales
            if shares.shape[1] == 1:
                return missed
            sides = measures(shares)
            return np.hstack([missed, (sides[:, 0] - sides[:, 1] - split) / (SCALES * _LOOSE_SPLITS)])

        found = search(self.space, values, misses, free)
        return self.space.write(card, found), self.misfit(mixed(model(found[None]))[0] + offset)

    def fit(self, card: Card, offset: Floats | None, checks: int, settled: Collection[str] = ()) -> Card:
        """The best of up to `checks` cards, by the engine. The keys in `settled` are set once and not polished."""
        found, hoped = self._step(card, offset, self.free)
        tried: dict[Card, float] = {}
        free = self.free & np.array([key not in settled for key in self.space.keys], dtype=bool)
        while checks and found not in tried:
            tried[found] = self.misfit(self.exact(found))
            if len(tried) == checks or tried[found] <= hoped + _SURPRISE:
                break
            found, hoped = self._step(found, None, free)
        return min(tried, key=tried.__getitem__, default=found)

    def nearest(self, card: Card, measure: str) -> float:
        """The closest that the search can bring one measure to its target, with every other one given up."""
        at = MEASURES.index(measure)
        for _ in range(2):
            card = self.space.write(
                card, search(self.space, self.space.read(card), self._one(card, at), self.free, 1e-4)
            )
        return float(self.exact(card)[at])

    def _one(self, card: Card, at: int) -> Misses:
        rates = self.rates_near(card)
        return lambda rows: (rates(rows)[:, at : at + 1] - self.target[at]) / SCALES[at]


def is_locked(key: str, locked: Collection[str]) -> bool:
    """To lock a table or a column is to lock all that is in it."""
    return any(key == each or key.startswith(f"{each}.") for each in locked)
