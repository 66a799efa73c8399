"""The numbering that the inning's matrices use.

A runner is known by how many batters ago he came up. Everyone who has batted since is on base or out, so
there are just 66 states of outs and runners for each batter.
"""

from __future__ import annotations

from collections.abc import Hashable
from functools import lru_cache
from itertools import product
from threading import Lock
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from workbench.baseball.diamond import BASES_OF, OCCUPIED
from workbench.baseball.play import INTERRUPTED, Play, settle

H = TypeVar("H", bound=Hashable)
Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LONGEST_AGO = 5


class Spot(NamedTuple):
    outs: int
    #: For first, second and third: how many batters ago the runner came up, or 0 for an empty base.
    ago: tuple[int, ...]

    @property
    def bases(self) -> str:
        return BASES_OF[tuple(map(bool, self.ago))]

    @property
    def level(self) -> int:
        """Outs and runners. Every batter adds one, and every run takes one away."""
        return self.outs + sum(map(bool, self.ago))


def _can_happen(spot: Spot) -> bool:
    runners = [ago for ago in spot.ago if ago]
    return runners == sorted(set(runners)) and max(runners, default=0) <= spot.level


SPOTS = tuple(
    filter(_can_happen, (Spot(outs, ago) for outs in range(3) for ago in product(range(LONGEST_AGO + 1), repeat=3)))
)
SPOT_NUMBER = {spot: number for number, spot in enumerate(SPOTS)}
LEVELS = np.array([spot.level for spot in SPOTS])
#: Where a plate appearance leads when it ends the inning.
THREE_OUT = -1


def usual_spot(outs: int, bases: str) -> int:
    """The state in which the runners are the last men to have batted."""
    on = OCCUPIED[bases][::-1]
    return SPOT_NUMBER[Spot(outs, tuple(on.index(base) + 1 if base in on else 0 for base in (1, 2, 3)))]


class Numbering(Generic[H]):
    """Gives each new thing the next number."""

    def __init__(self) -> None:
        self.things: list[H] = []
        self._numbers: dict[H, int] = {}
        self._lock = Lock()

    def __call__(self, thing: H) -> int:
        number = self._numbers.get(thing)
        if number is None:
            with self._lock:
                if thing not in self._numbers:
                    self.things.append(thing)
                    self._numbers[thing] = len(self.things) - 1
            return self._numbers[thing]
        return number


class Effect(NamedTuple):
    """As much of a play as the rest of the game depends on, and the batter's line."""

    outcome: str
    pitch: str
    standing: tuple[int | None, ...]
    outs: int
    runs: int
    sacrifice: str
    batted_in: int
    out_of_park: bool


class Exit(NamedTuple):
    """How a plate appearance ends. The runs in it are the level at its start, less this `level`."""

    outcome: str
    spot: int
    level: int
    sacrifice: str
    batted_in: int
    #: The runs on its last play if the ball left the park, when all count even in a walk-off. Otherwise 0.
    over_the_fence: int


# The rules of baseball allow only so many of each, so these two need no limit.
EFFECTS: Numbering[Effect] = Numbering()
EXITS: Numbering[Exit] = Numbering()


@lru_cache(maxsize=16384)
def effect_number(play: Play, bases: str, outs: int) -> int:
    done = settle(play, bases, outs)
    pitch = "" if play.outcome else play.pitch
    return EFFECTS(
        Effect(
            play.outcome,
            pitch,
            done.standing,
            done.outs,
            len(done.scorers),
            done.sacrifice,
            done.batted_in,
            play.out_of_park,
        )
    )


def lead_from(spot: Spot, effect: Effect) -> Spot | Exit:
    """The state that the same batter now faces, or the end of his turn."""
    done = bool(effect.outcome)
    ago = tuple(0 if origin is None else (0, *spot.ago)[origin] + done for origin in effect.standing)
    if not done and effect.outs < 3:
        return Spot(effect.outs, ago)
    return Exit(
        effect.outcome or INTERRUPTED,
        THREE_OUT if effect.outs == 3 else SPOT_NUMBER[Spot(effect.outs, ago)],
        spot.level - effect.runs,
        effect.sacrifice,
        effect.batted_in,
        effect.runs * effect.out_of_park,
    )
