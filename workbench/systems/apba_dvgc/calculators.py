"""The sheet's chances, from plain ratings."""

from __future__ import annotations

from fractions import Fraction

from workbench.baseball.diamond import HOME, SECOND
from workbench.chance import Distribution, ScriptedDice
from workbench.chance.exact import tally
from workbench.errors import InputError, one_of, shown, whole
from workbench.files.library import stock
from workbench.systems.apba_dvgc import numbers, throws
from workbench.systems.apba_dvgc.charts import CHANGE, OUTFIELD, RATING

NEEDS_WINDUP = "base: home can be stolen only against a wind-up. Give windup=True."


def _rating(name: str, value: object) -> int:
    return whole(name, value, RATING.low, RATING.high)


def _change(name: str, value: object) -> int:
    return whole(name, value, CHANGE.low, CHANGE.high)


def flag(name: str, value: object) -> bool:
    return one_of(name, value, (True, False))


def advance_chance(hvn: int, speed: int, arm: int, modifier: int = 0) -> Fraction:
    """A runner's chance of an extra base, before dropped and wild throws."""
    number = numbers.advance(
        _rating("hvn", hvn), _rating("speed", speed), _rating("arm", arm), _change("modifier", modifier)
    )
    return Fraction(number, numbers.THROWS)


def throw_odds(
    chance: Fraction, defense: int, base: int, *, throw: int | None = None, arm: int = 32
) -> Distribution[str]:
    """A `chance` from one of the other calculators, with its errors: "safe", "wild", "dropped" or "out".

    `defense` rates the man on `base`. Give a catcher's `throw`, or anyone else's `arm`.
    """
    hands = numbers.sure_hands(_rating("defense", defense), whole("base", base, SECOND, HOME))
    accuracy = numbers.throw_rating(_rating("arm", arm)) if throw is None else _change("throw", throw)
    odds = tally(throws.throw, stock("apba_dvgc", "charts/line_two"), _number(chance), hands, accuracy, "the throw")
    return Distribution.from_tally(odds.map(lambda end: end.call), ("safe", "wild", "dropped", "out"), "The throw")


def _number(chance: object) -> int:
    if not isinstance(chance, Fraction | int) or not 0 <= chance <= 1 or (chance * numbers.THROWS) % 1:
        raise InputError(f"chance: {shown(chance)} is not allowed. Give a Fraction from 0 to 1, in 36ths.")
    return int(chance * numbers.THROWS)


def by_throw(chance: Fraction) -> dict[int, bool]:
    """Whether the runner is safe on each throw of the dice, written red then white."""
    line = stock("apba_dvgc", "charts/line_two")
    return {
        faces: throws.beats(ScriptedDice([faces]), line, _number(chance), "") for faces in throws.RED_AND_WHITE.faces
    }


def secondary_chance(line_three: int, speed: int, arm: int, start: int = 4, base: int = 2) -> Fraction:
    """The chance of a runner who moves up on a throw to `start`, against a second throw from there to `base`."""
    start, base = whole("start", start, SECOND, HOME), whole("base", base, SECOND, HOME)
    if start == base:
        raise InputError(f"base: {base} is not allowed: the ball is there already. Give another base.")
    number = numbers.secondary(
        _change("line_three", line_three), _rating("speed", speed), _rating("arm", arm), start, base
    )
    return Fraction(number, numbers.THROWS)


def cut_off_chance(hvn: int, speed: int, arm: int, cut_off_arm: int, outfielder: str = "LF", base: int = 4) -> Fraction:
    """His chance if that throw is cut off. `hvn` and `base` are the first throw's, and `arm` is the outfielder's."""
    number = numbers.cut_off(
        _rating("hvn", hvn),
        _rating("speed", speed),
        (_rating("arm", arm), _rating("cut_off_arm", cut_off_arm)),
        7 + OUTFIELD.index(one_of("outfielder", outfielder, OUTFIELD)),
        whole("base", base, SECOND, HOME),
    )
    return Fraction(number, numbers.THROWS)


def steal_chance(
    ssn: int,
    move: int = 0,
    throw: int = 0,
    base: int = 2,
    held: bool = True,
    windup: bool = False,
    batter: str = "R",
    runner_on_third: bool = False,
) -> Fraction:
    """The chance of stealing `base` (2, 3, or 4 for home), before dropped and wild throws."""
    base, windup = whole("base", base, SECOND, HOME), flag("windup", windup)
    if base == HOME and not windup:
        raise InputError(NEEDS_WINDUP)
    number = numbers.steal(
        _rating("ssn", ssn),
        _change("move", move),
        _change("throw", throw),
        base,
        flag("held", held),
        windup,
        one_of("batter", batter, "RL") == "L",
        flag("runner_on_third", runner_on_third),
    )
    return Fraction(number, numbers.THROWS)
