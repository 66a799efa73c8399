"""One d1000 against a row of real counts."""

from __future__ import annotations

from bisect import bisect_right
from functools import lru_cache
from itertools import accumulate

from workbench.chance import Dice, Die, stage

FACES = 1000
D1000 = Die("d1000", range(FACES))

#: Each entry that has a part of a face, with the size of its part.
_Shares = tuple[tuple[int, int], ...]


@lru_cache(maxsize=2048)
def _ranges(weights: tuple[int, ...]) -> tuple[tuple[int, ...], tuple[_Shares, ...]]:
    """The top of each range of the die, and the entries that it belongs to."""
    total = sum(weights)
    edges = [0, *(FACES * edge for edge in accumulate(weights))]
    tops = sorted({top for edge in edges for top in (edge // total - 1, -(-edge // total) - 1) if top >= 0})
    parts = (
        ((entry, min(edges[entry + 1], (top + 1) * total) - max(edges[entry], top * total)) for entry in entries)
        for top in tops
        for entries in [range(bisect_right(edges, top * total) - 1, len(weights))]
    )
    return tuple(tops), tuple(tuple(share for share in shares if share[1] > 0) for shares in parts)


@stage
def draw(dice: Dice, weights: tuple[int, ...], label: str) -> int:
    """The place of one of `weights`, each with exactly its share of the chance.

    The entries take the faces in order. Lots are drawn for a face that two of them share, so nothing is rounded.
    """
    if sum(weights) == max(weights):
        return weights.index(max(weights))
    tops, owners = _ranges(weights)
    shares = owners[dice.roll(D1000, label).band(tops)]
    if len(shares) == 1:
        return shares[0][0]
    return int(dice.choose({str(entry): size for entry, size in shares}, label))


def happens(dice: Dice, row: tuple[int, ...], label: str, percent: int = 100) -> bool:
    """`row` counts the times that something did and did not happen. `percent` multiplies its odds."""
    return bool(percent and row[0]) and draw(dice, (row[0] * percent, row[1] * 100), label) == 0


def edge(rating: int, against: int = 50) -> tuple[int, int]:
    """How a speed and an arm change a runner's odds, as a numerator and a denominator.

    Each runs from a third at 0 to three times at 100, which is about the spread of real runners.
    """
    return (50 + rating) * (150 - against), (150 - rating) * (50 + against)
