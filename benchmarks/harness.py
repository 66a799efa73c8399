"""What a benchmark file needs: a way to name a job, time it and report it."""

from __future__ import annotations

import statistics
import time
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

T = TypeVar("T")


class Figure(NamedTuple):
    what: str
    value: float
    unit: str
    #: The target, if there is one.
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and not self.value <= self.at_most
        return too_high or (self.at_least is not None and not self.value >= self.at_least)

    def __str__(self) -> str:
        limits = {"at most": self.at_most, "at least": self.at_least}
        target = ", ".join(f"{name} {limit:,g}" for name, limit in limits.items() if limit is not None)
        verdict = f"{'MISSED' if self.missed else 'met'}: {target}" if target else ""
        value = f"{self.value:,.0f}" if abs(self.value) >= 100 else f"{self.value:.3g}"
        return f"  {self.what:<58}{value:>10} {self.unit:<12}{verdict}".rstrip()


Job = Callable[[], Iterator[Figure]]
JOBS: dict[str, Job] = {}


def job(measure: Job) -> Job:
    """Add a job, named after its file and its function. Each runs in a process of its own."""
    JOBS[f"{measure.__module__.rpartition('.')[2]}.{measure.__name__}"] = measure
    return measure


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def median_ms(work: Callable[[T], object], inputs: Iterable[T]) -> float:
    return 1000 * statistics.median(seconds(lambda: work(each)) for each in inputs)  # noqa: B023


def run(measure: Job) -> bool:
    """Print a job's figures as they come. Returns whether any missed its target."""
    missed = False
    for figure in measure():
        print(figure, flush=True)
        missed |= figure.missed
    return missed
