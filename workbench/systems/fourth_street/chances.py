"""The rulebook's sums for a runner's d20."""

from __future__ import annotations

from workbench.baseball.diamond import HOME, THIRD
from workbench.baseball.situation import Situation

CATCHER = 2


def steal_sum(steal: int, catcher_arm: int, hold: int, base: int, held: bool, good_jump: bool) -> int:
    number = steal + hold + (0 if held else 5) - (0 if good_jump else 10)
    if base == HOME:
        number -= 10
    else:
        number += catcher_arm - (5 if base == THIRD else 0)
    return max(1, min(20, number))


def steal_number(s: Situation, runner: int, held: bool, good_jump: bool = True) -> int:
    """The highest d20 on which the runner on base `runner` steals the next one."""
    arm, hold = s.fielders[CATCHER].arm, s.pitcher.pitching.hold
    return steal_sum(s.runner(runner).steal, arm, hold, runner + 1, held, good_jump)


def chance(number: int) -> float:
    return max(0, min(20, number)) / 20
