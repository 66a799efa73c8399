"""The neutral scale, on which a host tells a running or stealing module about its players."""

from __future__ import annotations

from typing import Any, NamedTuple


class Skills(NamedTuple):
    """Each runs from -1, the worst that the host allows, through 0, its average player, to 1, its best."""

    speed: float = 0
    stealing: float = 0
    arm: float = 0
    defense: float = 0
    #: A pitcher's hold on a runner.
    hold: float = 0
    #: The card's own tables for modules, each with its module's name.
    own: tuple[tuple[str, Any], ...] = ()


def scaled(rating: float, worst: float, average: float, best: float) -> float:
    """A host's rating on the neutral scale. `best` may be the lower number."""
    toward_best = (rating - average) * (best - worst) > 0
    span = abs((best if toward_best else worst) - average)
    return min(1, abs(rating - average) / span) * (1 if toward_best else -1) if span else 0
