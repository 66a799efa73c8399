"""Solved strategy, on each system's sample teams."""

from __future__ import annotations

from collections.abc import Iterator
from time import monotonic

import workbench as wb
from benchmarks.harness import Figure, job, seconds


def _plans(system: str, target: float) -> Iterator[Figure]:
    teams, best_plan = wb.sample_teams(system), wb.best_plan
    first = seconds(lambda: best_plan(*teams, progress=False))
    yield Figure("the offense's plan, from cold", first, "s", at_most=target)
    yield Figure("then its plan for one run", seconds(lambda: best_plan(*teams, at_least=1, progress=False)), "s")
    peer = seconds(lambda: wb.inning_runs(*teams, batting="home"))
    yield Figure("the first plan against the other side's plain half inning", first / peer, "times")


@job
def fourth_street() -> Iterator[Figure]:
    yield from _plans("fourth_street", 5)


@job
def run_rule() -> Iterator[Figure]:
    yield from _plans("run_rule", 5)


@job
def dugout_steps() -> Iterator[Figure]:
    yield from _plans("dugout_steps", 15)


@job
def batting_order() -> Iterator[Figure]:
    teams, found = wb.sample_teams(), []
    began = monotonic()
    spent = seconds(lambda: found.append(wb.better_order(*teams, progress=False)))
    yield Figure("the search for a 4th Street order, by the clock", monotonic() - began, "s", at_most=60)
    yield Figure("orders solved", found[0].tried / spent, "a CPU second")
    yield Figure("runs added", found[0].runs - found[0].runs_before, "a game")
