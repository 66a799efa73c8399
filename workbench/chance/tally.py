"""Exact odds in whole numbers: the form that is cached, and that fractions are made from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import gcd, lcm
from typing import Any, Generic, NamedTuple, TypeVar

H = TypeVar("H", bound=Hashable)
K = TypeVar("K", bound=Hashable)


class Tally(NamedTuple, Generic[H]):
    """Each way that a rule can end: the outcome, whether a stand-in was read, and its share of `total`."""

    ways: tuple[tuple[H, bool, int], ...]
    total: int

    @staticmethod
    def merge(parts: Mapping[int, Mapping[tuple[K, bool], int]]) -> Tally[K]:
        """Add up weights that are grouped by their denominator."""
        total = lcm(*parts)
        if len(parts) == 1:
            return Tally.reduced(parts[total], total)
        weights: dict[tuple[K, bool], int] = {}
        for denominator, part in parts.items():
            scale = total // denominator
            for way, weight in part.items():
                weights[way] = weights.get(way, 0) + weight * scale
        return Tally.reduced(weights, total)

    @staticmethod
    def reduced(weights: Mapping[tuple[K, bool], int], total: int) -> Tally[K]:
        common = gcd(total, *weights.values())
        ways = [(outcome, marked, weight // common) for (outcome, marked), weight in weights.items()]
        return Tally(tuple(ways), total // common)

    @staticmethod
    def of(chances: Iterable[tuple[K, bool, Fraction]]) -> Tally[K]:
        parts: dict[int, dict[tuple[K, bool], int]] = {}
        for outcome, marked, chance in chances:
            part = parts.setdefault(chance.denominator, {})
            part[outcome, marked] = part.get((outcome, marked), 0) + chance.numerator
        return Tally.merge(parts)

    def then(self, follow: Callable[[H], Tally[K] | None]) -> Tally[K]:
        """The odds of going on from each outcome to the odds that `follow` gives for it. None keeps the outcome."""
        onward = [follow(way[0]) for way in self.ways]
        scale = lcm(*{odds[1] for odds in onward if odds})
        clean: dict[Any, int] = {}
        stood_in: dict[Any, int] = {}
        for (outcome, marked, weight), odds in zip(self.ways, onward, strict=True):
            usual = stood_in if marked else clean
            if odds is None:
                usual[outcome] = usual.get(outcome, 0) + weight * scale
                continue
            weight *= scale // odds[1]
            for after, also_marked, share in odds[0]:
                part = stood_in if also_marked else usual
                part[after] = part.get(after, 0) + weight * share
        total = self.total * scale
        common = gcd(total, *clean.values(), *stood_in.values())
        ways = [(after, False, weight // common) for after, weight in clean.items()]
        ways += [(after, True, weight // common) for after, weight in stood_in.items()]
        return Tally(tuple(ways), total // common)

    def map(self, rename: Callable[[H], K]) -> Tally[K]:
        part: dict[tuple[K, bool], int] = {}
        for outcome, marked, weight in self.ways:
            way = (rename(outcome), marked)
            part[way] = part.get(way, 0) + weight
        return Tally.reduced(part, self.total)

    def chances(self) -> dict[H, Fraction]:
        weights: dict[H, int] = {}
        for outcome, _, weight in self.ways:
            weights[outcome] = weights.get(outcome, 0) + weight
        return {outcome: Fraction(weight, self.total) for outcome, weight in weights.items()}

    def stand_in_share(self) -> Fraction:
        return Fraction(sum(weight for _, marked, weight in self.ways if marked), self.total)
