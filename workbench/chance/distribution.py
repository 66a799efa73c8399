"""A read-only mapping from outcome to probability."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from fractions import Fraction
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any, Self, TypeVar

from workbench.chance.tally import Tally
from workbench.drawing import Drawn, display
from workbench.errors import InputError, hint, shown

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes

H = TypeVar("H", bound=Hashable)

#: A `Fraction` up to a plate appearance, and a float for innings and games.
Chance = Any


class Distribution(Mapping[H, Chance], Drawn):
    """Iterates over the outcomes that can happen. A valid one with no chance gives 0.

    `outcomes` lists the valid ones in the order to show them. Where outcomes are whole numbers, any
    whole number is valid. `tail` is the probability that was cut off the end of a float result, and
    `left_out` names the rules that it does not include.
    """

    def __init__(
        self,
        chances: Mapping[H, Chance],
        *,
        outcomes: Iterable[H] | None = None,
        stand_in_share: Chance | Callable[[], Chance] = Fraction(0),
        title: str = "",
        tail: float = 0.0,
        left_out: tuple[str, ...] = (),
    ) -> None:
        if not isinstance(chances, Mapping):
            raise InputError(f'{shown(chances)} is not a set of chances. Give {{"hit": 0.3, "out": 0.7}}, say.')
        order: list[Any] = [*(() if outcomes is None else outcomes), *chances]
        self._numeric = all(isinstance(outcome, Real) for outcome in order)
        if outcomes is None and self._numeric:
            order.sort()
        self._valid = dict.fromkeys(order)
        self._chances = {outcome: chances[outcome] for outcome in self._valid if chances.get(outcome)}
        self._stand_in_share = stand_in_share
        self.title = title
        self.tail = tail
        self.left_out = left_out

    @classmethod
    def from_tally(cls, tally: Tally[H], outcomes: Iterable[H] | None = None, title: str = "") -> Self:
        return cls(tally.chances(), outcomes=outcomes, stand_in_share=tally.stand_in_share(), title=title)

    def __getitem__(self, outcome: H) -> Chance:
        if outcome in self._chances:
            return self._chances[outcome]
        if outcome in self._valid or (self._numeric and isinstance(outcome, Integral)):
            return Fraction(0) if self.is_fraction else 0.0
        raise KeyError(f"{shown(outcome)} is not an outcome. {hint(outcome, self._valid)}")

    def __contains__(self, outcome: object) -> bool:
        return outcome in self._chances

    def __iter__(self) -> Iterator[H]:
        return iter(self._chances)

    def __len__(self) -> int:
        return len(self._chances)

    def __repr__(self) -> str:
        listed = ", ".join(f"{outcome!r}: {float(chance):.4g}" for outcome, chance in self.items())
        return f"{type(self).__name__}({{{listed}}})"

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_stand_in_share": self.stand_in_share}

    @property
    def outcomes(self) -> tuple[H, ...]:
        """The outcomes in the order to show them, with those that have no chance here."""
        return tuple(self._valid)

    @property
    def is_fraction(self) -> bool:
        """Whether the chances are fractions, not floats."""
        return not any(isinstance(chance, float) for chance in self._chances.values())

    @property
    def stand_in_share(self) -> Chance:
        """The probability that the dice's path read at least one stand-in chart."""
        if callable(self._stand_in_share):
            self._stand_in_share = self._stand_in_share()
        return self._stand_in_share

    def mean(self) -> Chance:
        if not self._numeric:
            raise InputError(f"Only numbers have a mean. These outcomes are {shown(list(self))}.")
        return sum(outcome * chance for outcome, chance in self.items())

    def to_frame(self) -> pd.DataFrame:
        """One row for each outcome, with its `probability` and, where there is one, its `fraction`."""
        import pandas as pd

        columns = {"outcome": list(self), "probability": [float(chance) for chance in self.values()]}
        return pd.DataFrame({**columns, "fraction": list(self.values())} if self.is_fraction else columns)

    def plot(self, ax: Axes | None = None) -> Axes:
        """A matplotlib bar chart, on `ax` if one is given."""
        drawn: Axes = display().plot(self, ax)
        return drawn
