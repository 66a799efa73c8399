"""What a rule may ask of the dice."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import Protocol, TypeVar

from workbench.errors import InputError, RuleError, shown, whole

H = TypeVar("H", bound=Hashable)

Weights = Mapping[str, int | float | Fraction]

MOST_DRAWS = 100_000
NEVER_ACCEPTED = "A rule draws again and again, and nothing that it can draw is accepted."


class Die:
    """Equally likely throws. Two dice summed are one `Die` with 36 throws and 11 faces."""

    __slots__ = ("every_throw", "faces", "high", "low", "name", "throws")

    #: What a person is asked to do.
    verb = "Roll"

    def __init__(self, name: str, throws: Iterable[int]) -> None:
        self.name = name
        self.throws = tuple(sorted(throws))
        if not self.throws:
            raise InputError(f"The die {name!r} has no faces.")
        self.faces = tuple(dict.fromkeys(self.throws))
        self.low, self.high = self.faces[0], self.faces[-1]
        self.every_throw = (1 << len(self.throws)) - 1

    def check(self, face: object, label: str) -> int:
        """`face`, if this die can show it."""
        number = whole(f"The {self.name} for {label}", face, self.low, self.high)
        if number not in self.faces:
            raise InputError(f"The {self.name} for {label} has no face {number}.")
        return number

    def __repr__(self) -> str:
        return self.name


D6 = Die("d6", range(1, 7))
D10 = Die("d10", range(10))
D20 = Die("d20", range(1, 21))
D100 = Die("d100", range(100))
TWO_D6 = Die("2d6", (red + white for red in range(1, 7) for white in range(1, 7)))


class Roll(Protocol):
    """One roll. Ask it as often as the rulebook reads it: the answers agree with each other."""

    def at_most(self, number: int) -> bool: ...

    def among(self, faces: Container[int]) -> bool: ...

    def band(self, tops: Sequence[int]) -> int:
        """The first range whose top the roll does not pass; `len(tops)` if it is above them all."""

    def read(self, column: Sequence[H]) -> H:
        """The entry for this roll, in a column that starts at the die's lowest face."""

    def by(self, reading: Callable[[int], H]) -> H:
        """Any function of the face, such as its last digit."""

    def face(self) -> int: ...


class Face:
    """A roll that has landed."""

    __slots__ = ("_low", "_number")

    def __init__(self, number: int, low: int) -> None:
        self._number = number
        self._low = low

    def at_most(self, number: int) -> bool:
        return self._number <= number

    def among(self, faces: Container[int]) -> bool:
        return self._number in faces

    def band(self, tops: Sequence[int]) -> int:
        number = self._number
        for index, top in enumerate(tops):
            if number <= top:
                return index
        return len(tops)

    def read(self, column: Sequence[H]) -> H:
        return column[self._number - self._low]

    def by(self, reading: Callable[[int], H]) -> H:
        return reading(self._number)

    def face(self) -> int:
        return self._number


class Dice(ABC):
    """The source of chance that a rule is given."""

    #: Whether a stage is one branching point here (as with exact dice), or is simply called.
    branching = False
    #: Whether anyone will read the notes. Test it before building a costly one.
    explaining = False
    #: Whether incidents are kept. Test it before asking a roll a question that only an incident needs.
    recording = False

    @abstractmethod
    def roll(self, die: Die, label: str) -> Roll: ...

    @abstractmethod
    def choose(self, weights: Weights, label: str) -> str:
        """A manager's mixed choice. It is chance, but nobody throws a die for it."""

    @abstractmethod
    def stand_in(self, chart: str) -> None:
        """Record that this path read a stand-in chart."""

    def until(self, draw: Callable[[Dice], H], accept: Callable[[H], bool]) -> H:
        """Draw again until `accept` is satisfied."""
        for _ in range(MOST_DRAWS):
            if accept(drawn := draw(self)):
                return drawn
        raise RuleError(NEVER_ACCEPTED)

    def note(self, template: str, *values: object) -> None:  # noqa: B027
        """Explain a reading. The template is filled in only if someone will read it."""

    def cell(self, owner: str, key: str) -> None:  # noqa: B027
        """Record which cell of whose card was read."""

    def incident(self, what: Hashable) -> None:  # noqa: B027
        """Record something that changes no odds but that a game follows up after the play, such as a collision."""


def whole_weights(weights: Weights, label: str) -> list[tuple[str, int]]:
    """The choices that have any weight, with their weights scaled to whole numbers."""
    if not all(type(weight) is int for weight in weights.values()):
        try:
            exact = {choice: Fraction(str(weight)) for choice, weight in weights.items()}
        except ValueError:
            raise RuleError(f"The weights for {label} must be numbers, not {shown(weights)}.") from None
        scale = lcm(*(weight.denominator for weight in exact.values()))
        weights = {choice: int(weight * scale) for choice, weight in exact.items()}
    kept = [(choice, int(weight)) for choice, weight in weights.items() if weight > 0]
    if not kept or min(weights.values()) < 0:
        raise RuleError(f"The weights for {label} must be 0 or more, and not all 0: {shown(weights)}.")
    return kept
