"""The sheet's sums. Each gives a chance number: the highest Line II roll on which the runner is safe."""

from __future__ import annotations

from workbench.baseball.diamond import HOME, SECOND, THIRD

THROWS = 36
AFTER_CUT_OFF = -5
#: What a try for home costs a runner's SSN: against the pitch, and against a throw back from second.
STEAL_OF_HOME, THROW_BACK = 15, 13
#: What a drawn-in outfield adds to the HVN.
OUTFIELD_IN = {"2B": 20, "1B": -10, "out": 5}


def _held(number: int) -> int:
    return max(0, min(THROWS, number))


def advance(hvn: int, speed: int, arm: int, modifier: int = 0) -> int:
    return _held(hvn + speed - arm + modifier)


def lead_off_first(slow: bool, held: bool, windup: bool, move: int) -> int:
    """The modifier for a runner who starts on first."""
    if not held:
        return int(not slow)
    return 0 if windup else -max(0, min(2, move - 1))


def secondary(line_three: int, speed: int, arm: int, start: int, target: int, modifier: int = 0) -> int:
    """A second throw, from the base `start` to the base `target`."""
    return advance((35 if {start, target} == {SECOND, HOME} else 25) + line_three, speed, arm, modifier)


def cut_off(hvn: int, speed: int, arms: tuple[int, int], outfielder: int, target: int) -> int:
    """`hvn` and `target` are the first throw's, and `arms` the outfielder's and the cut-off man's."""
    longer = {9: 15, 8: 10}.get(outfielder, 5) if target == THIRD else 5
    return advance((hvn + 1) // 2 + longer, speed, (sum(arms) + 1) // 2)


def steal(ssn: int, move: int, throw: int, base: int, held: bool, windup: bool, lefty: bool, on_third: bool) -> int:
    if base == HOME:
        return _held(ssn - STEAL_OF_HOME)
    if base == THIRD:
        return _held(ssn - throw - (7 if lefty else 5) + 2 * windup)
    return _held(ssn - throw + on_third + (2 if windup or not held else -move))


def throw_back(ssn: int) -> int:
    return _held(ssn - THROW_BACK)


def throw_rating(arm: int) -> int:
    """The throw rating of anyone but a catcher."""
    return max(-4, min(4, arm - 32))


def sure_hands(defense: int, base: int) -> int:
    """The highest total of the dice on which the man on the bag holds the ball."""
    return defense + 4 * (base == THIRD)
