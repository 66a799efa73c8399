"""Cards from weak to strong, in any system."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache
from itertools import count
from statistics import pstdev
from typing import Any

from workbench.errors import InputError
from workbench.files.card import Card

#: A ladder reaches this many standard deviations either side of its card, in this many rungs each.
REACH = 8
RUNGS = 64
GOLDEN = (5**0.5 - 1) / 2


def edited(card: Card, changes: Mapping[str, object]) -> Card:
    """The card with as many of the changes as the rest of it allows."""
    try:
        return card.edit(changes)
    except InputError:
        if len(changes) > 1:
            for key, value in changes.items():
                card = edited(card, {key: value})
        return card


def _columns(table: object, key: str) -> Iterator[tuple[str, list[Any]]]:
    if isinstance(table, dict):
        for name, inner in table.items():
            yield from _columns(inner, f"{key}.{name}")
    elif isinstance(table, list) and all(isinstance(cell, int | str) for cell in table):
        yield key, table


class Ladder:
    """Moves all the ratings in one table of a card together, each in the direction that raises `measure`.

    Each moves in proportion to how much it varies among `peers`, so that the rungs look like the game's own cards.
    The cells of each column turn, one by one, into the best or the worst that the column already has.
    """

    def __init__(self, card: Card, table: str, peers: Sequence[Card], measure: Callable[[Card], float]) -> None:
        self._card, self._ranges = card, card.ratings()
        self._rate = cache(measure)
        self._rung = cache(self._card_at)
        keys = [key for key in self._ranges if key.startswith(f"{table}.")]
        spreads = {key: pstdev([v for peer in (card, *peers) if type(v := peer.get(key)) is int]) for key in keys}
        if not any(spreads.values()):
            spreads = dict.fromkeys(keys, 1.0)
        self._strides = {key: stride for key, spread in spreads.items() if (stride := self._stride(key, spread))}
        columns = _columns(card.get(table), table)
        ends = {key: pair for key, cells in columns if (pair := self._worst_and_best(key, cells))}
        self._columns = {key: (card.get(key), pair) for key, pair in ends.items()}

    def _worst_and_best(self, key: str, cells: list[Any]) -> tuple[Any, Any] | None:
        rates = {}
        for cell in dict.fromkeys(cells):
            with suppress(InputError):
                rates[cell] = self._rate(self._card.edit({key: [cell] * len(cells)}))
            if list(rates.values()) == [self._rate(self._card)]:
                # This meeting never reads the column.
                return None
        worst, best = (pick(rates, key=rates.__getitem__, default=None) for pick in (min, max))
        return (worst, best) if rates and rates[best] - rates[worst] > 1e-12 else None

    def _moved(self, key: str, by: float) -> int:
        values = self._ranges[key]
        return int(min(values[-1], max(values[0], self._card.get(key) + round(by))))

    def _stride(self, key: str, spread: float) -> float:
        if not spread:
            return 0
        up, down = (edited(self._card, {key: self._moved(key, sign * max(1, spread))}) for sign in (1, -1))
        gain = self._rate(up) - self._rate(down)
        return 0 if abs(gain) < 1e-12 else spread if gain > 0 else -spread

    def _card_at(self, rung: int) -> Card:
        far = REACH * rung / RUNGS
        changes: dict[str, object] = {key: self._moved(key, far * stride) for key, stride in self._strides.items()}
        # Multiples of the golden ratio spread the cells' turns evenly over the rungs.
        turns = (number * GOLDEN % 1 * RUNGS for number in count(1))
        for key, (cells, ends) in self._columns.items():
            changes[key] = [ends[rung > 0] if next(turns) < abs(rung) else cell for cell in cells]
        return edited(self._card, changes)

    def nearest(self, rate: float) -> Card:
        """The card on the ladder whose measure is nearest to `rate`, or the last one that way."""
        low, high = (0, RUNGS) if rate >= self._rate(self._card) else (-RUNGS, 0)
        while high - low > 1:
            middle = (low + high) // 2
            low, high = (middle, high) if self._rate(self._rung(middle)) < rate else (low, middle)
        return min(self._rung(low), self._rung(high), key=lambda card: abs(self._rate(card) - rate))
