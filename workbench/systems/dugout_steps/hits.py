"""The batter has won the roll: where the hit goes, and whether a fielder or the park takes it away."""

from __future__ import annotations

from functools import lru_cache

from workbench.chance import Dice
from workbench.chance.onward import later, then
from workbench.systems.dugout_steps import gloves, homers, outs, placing
from workbench.systems.dugout_steps.ball import (
    BEHIND,
    DEEP,
    FIRST_BASEMAN,
    OUTFIELDER,
    PITCHER,
    SHALLOW,
    Ball,
    Checks,
    Grounds,
    Lift,
    Meeting,
    Miscue,
    Stand,
    light,
)
from workbench.systems.dugout_steps.boards import Robber
from workbench.systems.dugout_steps.gloves import Onward
from workbench.systems.dugout_steps.homers import FULL_POWER, Vector
from workbench.systems.dugout_steps.outs import CORNERS, LOCATION
from workbench.systems.dugout_steps.rolls import R20

#: The doubles that corner infielders on the lines cut off.
ON_THE_LINE = {"LF": (2, 4, 6), "RF": (1, 3, 5)}
#: Where a home run that hits the wall is played, and its range number.
OFF_THE_WALL, WALL_RANGE = {"LF": 20, "CF": 20, "RF": 19}, 5


def outfield_hit(
    dice: Dice, g: Grounds, stand: Stand, code: str, checks: Checks, digit: int, doubles: str, lift: Lift | None
) -> Onward:
    """A single, double or triple. `digit` is the 2nd D10 of the play result."""
    kind, field = code.split(".")
    fielder, section = OUTFIELDER[field], g.boards.consult(dice).hits(kind)[field]
    reaction = digit - g.glove(fielder).range

    def taken(robber: Robber, at: int) -> Onward:
        if robber.ball == "ground":
            return later(_smash, g, code, robber.fielder, at, doubles, checks.error)
        if robber.ball == "line":
            return placing.liner(g, code, robber.fielder, BEHIND[robber.fielder], at)
        return Ball(code, "line", fielder, section[at - 1].double_off)

    def landing(at: int) -> Onward:
        row = section[at - 1]
        ball = placing.hit(g, code, kind, field, row, at, reaction, doubles)
        result = gloves.checked(g, ball, checks.error == "XE", "outfield")
        if (kind, stand.outfield) == (("S", "in") if at in SHALLOW else ("D", "deep") if at in DEEP else None):
            result = then(_played_for, placing.fly_to(g, code, field, at))
        elif kind == "D" and stand.infield == "guard_lines" and at in ON_THE_LINE.get(field, ()):
            result = then(_played_for, taken(Robber(row.robber.ball or "ground", CORNERS[field]), at))
        elif checks.range:
            robber, wind = row.robber.fielder or fielder, 0 if row.robber.fielder else g.gusts
            bumped = gloves.bump(checks, row)
            result = then(gloves.hit_to_out, g, robber, row.range, wind, bumped, taken(row.robber, at), result)
        if lift and homers.may_carry(g, field, at):
            where, wall = homers.vector(g, field, digit, 10), placing.fly_to(g, code, field, at)
            return then(homers.long_fly, g, field, lift, where, wall, result, Ball(code, "foul"))
        return result

    light(dice, g.glove(fielder), "range")
    found = dice.roll(R20, LOCATION).by(landing)
    dice.note("The fielder's reaction is the 2nd D10 less his rating: {:+}.", reaction)
    return found


def _smash(meeting: Meeting, *ball: object) -> Onward:
    """A hot smash that an infielder stops is a grounder like any other. Only that depends on who is on base."""
    return _stopped(meeting.stand, meeting.grade, *ball)


@lru_cache(maxsize=8192)
def _stopped(
    stand: Stand, grade: str, g: Grounds, code: str, fielder: int, at: int, doubles: str, check: str
) -> Onward:
    lane = placing.lanes(g.boards, stand, fielder, grade, True)[at - 1]
    return outs.checked_grounder(g, stand, Ball(code, "ground", fielder, doubles=doubles, lane=lane), at, check, False)


def _played_for(dice: Dice, out: Onward) -> Onward:
    dice.note("The defense was playing for that.")
    return out


def home_run(dice: Dice, g: Grounds, code: str, checks: Checks, held: Vector, lift: Lift | None) -> Onward:
    """`held` is where it comes down if the park may hold it. With no `lift`, the pitcher allows no home runs."""
    field = code.removeprefix("HR.")
    fielder, spot = OUTFIELDER[field], OFF_THE_WALL[field]
    if lift and not g.rules.options.park_home_runs:
        return Ball(code, "HR", fielder)
    wall, foul = placing.fly_to(g, code, field, spot), Ball(code, "foul")
    double = placing.hit(g, code, "D", field, g.boards.double[field][spot - 1], spot)
    short = then(_off_the_wall, g, gloves.checked(g, double, checks.error == "XE", "outfield"), wall, checks.range)
    if lift is None:
        dice.note("The pitcher allows no home runs: it is a double.")
        return short
    caught, by_park = then(_held_in, g, wall), lift._replace(power=FULL_POWER)

    def landing(at: int) -> Onward:
        if homers.may_be_held(g, field, at):
            return then(homers.long_fly, g, field, lift, held, wall, caught, foul)
        return then(homers.long_fly, g, field, by_park, homers.vector(g, field, at, 20), wall, short, foul)

    return dice.roll(R20, "the home run's direction").by(landing)


def _held_in(dice: Dice, g: Grounds, fly: Ball) -> Ball:
    g.boards.consult(dice)
    dice.note("The park holds it.")
    return fly


def _off_the_wall(dice: Dice, g: Grounds, double: Onward, caught: Ball, tested: bool) -> Onward:
    g.boards.consult(dice)
    return then(gloves.hit_to_out, g, caught.fielder, WALL_RANGE, g.gusts, (0, 0), caught, double) if tested else double


def infield_single(dice: Dice, g: Grounds, checks: Checks, even: bool, speed: int) -> Onward:
    """`even` is the 2nd D10 of the play result."""
    fielder = dice.roll(R20, LOCATION).read(g.boards.consult(dice).infield_single)
    hurried = speed >= g.main.colors.green_speed
    return then(_play_at_first, g, fielder, 10 if checks.range else 5 * even, checks.error == "XE", hurried)


def _play_at_first(dice: Dice, g: Grounds, fielder: int, bonus: int, checked: bool, hurried: bool) -> Ball:
    glove = g.glove(fielder)
    light(dice, glove, "range")
    safe = not dice.roll(R20, "the play at first").at_most(glove.range + bonus)
    dice.note("The fielder throws him out on {} {:+}: {} or less.", glove.range, bonus, glove.range + bonus)
    safe = gloves.called_at_first(dice, g.main, safe)
    receiver = g.glove(PITCHER if fielder == FIRST_BASEMAN else FIRST_BASEMAN)
    if not ((checked or hurried) and gloves.throws_wild(dice, glove, receiver)):
        return Ball("IH", "infield_hit" if safe else "chop_out", fielder)
    bases = gloves.bases_given(dice, g.main, "infield")
    if hurried and not safe and dice.roll(R20, "the scorer's ruling").by(lambda face: face % 2):
        return Ball("IH", "ground", fielder, error=Miscue(fielder, bases))
    return Ball("IH", "infield_hit", fielder, error=Miscue(fielder, bases - 1) if bases > 1 else None)
