"""What came up when something was tried many times."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import Any


class Trials:
    def __init__(self) -> None:
        self.counts: Counter[Any] = Counter()
        self.last: Any = None

    def __len__(self) -> int:
        return self.counts.total()

    def add(self, outcomes: Iterable[Any]) -> None:
        for self.last in outcomes:
            self.counts[self.last] += 1

    def times(self, counted: Callable[[Any], bool]) -> int:
        return sum(count for outcome, count in self.counts.items() if counted(outcome))

    def given(self, counted: Callable[[Any], bool]) -> Trials:
        kept = Trials()
        kept.add(filter(counted, self.counts.elements()))
        return kept

    def share(self, counted: Callable[[Any], bool]) -> Fraction | None:
        return Fraction(self.times(counted), len(self)) if self else None

    def shares(self, reading: Callable[[Any], int] = int) -> dict[int, Fraction]:
        read: Counter[int] = Counter()
        for outcome, count in self.counts.items():
            read[reading(outcome)] += count
        return {value: Fraction(count, len(self)) for value, count in read.items()}

    def mean(self) -> Fraction | None:
        total = sum(outcome * count for outcome, count in self.counts.items())
        return Fraction(total, len(self)) if self else None
