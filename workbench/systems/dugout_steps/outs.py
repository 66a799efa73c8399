"""The pitcher has won the roll: his grid, the ball's location, and what the fielder makes of it."""

from __future__ import annotations

from typing import NamedTuple

from workbench.baseball.runners import taking_throw
from workbench.chance import Dice
from workbench.chance.onward import later, then
from workbench.systems.dugout_steps import gloves, homers, placing
from workbench.systems.dugout_steps.ball import (
    BEHIND,
    CATCHER,
    DEEP,
    FIRST_BASEMAN,
    LEFT,
    OUTFIELDER,
    PITCHER,
    SECOND_BASEMAN,
    SHALLOW,
    SHORTSTOP,
    THIRD_BASEMAN,
    Ball,
    Checks,
    Grounds,
    Lift,
    Meeting,
    Miscue,
    Stand,
    light,
)
from workbench.systems.dugout_steps.gloves import Onward
from workbench.systems.dugout_steps.grid import FIELDS
from workbench.systems.dugout_steps.homers import Vector
from workbench.systems.dugout_steps.rolls import R20, R100, second_d10

CORNERS = {"LF": THIRD_BASEMAN, "RF": FIRST_BASEMAN}
LAST_TO_CATCHER = 6
#: The locations that a corner infielder leaves open when he holds a runner, and when he guards the line.
HELD = (14, 16, 18, 20)
GUARDING = {THIRD_BASEMAN: (1, 3, 5), FIRST_BASEMAN: (2, 4, 6)}
#: The highest 2nd D10 on which a deep fly that drops for a double bounces over the fence.
BOUNCES_OVER = 4
LOCATION = "the ball's location"


class Hopper(NamedTuple):
    """What the R100 brings to a grounder. A `fielder` of 0 is the pitcher or the catcher."""

    fielder: int
    doubles: str
    #: The 1st D10 is even, which matters only to an error check when the pitcher covers first.
    even: bool


def strikeout(dice: Dice, g: Grounds, number: int, wild_pitch: int) -> Ball:
    """`number` is the roll that struck him out, as far as it matters."""
    if number % 10 != 3:
        dice.note("Strike three, {}.", "looking" if number <= 10 and number % 2 == 0 else "swinging")
        return Ball("K", "K")
    dice.note("A {} is a swinging strike three that the catcher drops.", number)
    catcher = g.glove(CATCHER)
    roll = dice.roll(R100, "the dropped third strike")
    check = dice.roll(R20, "the dropped third strike").read(g.main.consult(dice).third_strike)
    if check != "catcher":
        rating = wild_pitch if check == "WP" else catcher.passed_ball
        dice.note("It is a {} on a 2nd D10 of {} or less.", check, rating)
        if roll.by(lambda face: second_d10(face) <= rating):
            return Ball("K", "K", mark=check)
    elif roll.at_most(catcher.error) and gloves.errs(dice, catcher):
        return Ball("K", "K", error=Miscue(CATCHER, 1))
    return Ball("K", "K", mark=roll.by(lambda face: "" if face % 2 else "throw"))


def _left_open(stand: Stand, fielder: int, at: int) -> bool:
    held = stand.held and fielder == FIRST_BASEMAN and at in HELD
    return held or (stand.infield == "guard_lines" and at in GUARDING.get(fielder, ()))


def grounded(meeting: Meeting, g: Grounds, code: str, checks: Checks, hopper: Hopper) -> Onward:
    stand = meeting.stand
    if stand.held and hopper.fielder != FIRST_BASEMAN:
        stand = Stand(stand.infield, stand.outfield, False, stand.force, stand.free, stand.hole)
    return then(_ground, g, stand, "" if stand.hole else meeting.grade, code, checks, hopper)


def _ground(dice: Dice, g: Grounds, stand: Stand, grade: str, code: str, checks: Checks, hopper: Hopper) -> Onward:
    def landing(at: int) -> Onward:
        fielder = hopper.fielder or (CATCHER if at <= LAST_TO_CATCHER else PITCHER)
        row, field = placing.ground_section(g.boards, fielder)[at - 1], BEHIND[fielder]
        if fielder == stand.hole or _left_open(stand, fielder, at):
            return then(_through_the_hole, placing.single(g, code, field, at, checks))
        lane = placing.lanes(g.boards, stand, fielder, grade, False)[at - 1]
        ball = Ball(code, "ground", fielder, doubles=hopper.doubles, lane=lane)
        out = checked_grounder(g, stand, ball, at, checks.error, hopper.even)
        if stand.infield == "in" and fielder > CATCHER and at in DEEP:
            return then(
                _drawn_in, g, fielder, out, placing.single(g, code, field, g.strategy.infield_in_single, checks)
            )
        if not checks.range:
            return out
        hit = placing.through(g, code, row.through, field, fielder, checks)
        if lane.slow:
            return later(_slow_roller, g, fielder, row.range, gloves.bump(checks, row), out, hit)
        return then(gloves.out_to_hit, g, fielder, row.range, 0, gloves.bump(checks, row), out, hit)

    g.boards.consult(dice)
    return dice.roll(R20, LOCATION).by(landing)


def _slow_roller(
    meeting: Meeting, g: Grounds, fielder: int, hard: int, bumped: tuple[int, int], out: Onward, hit: Onward
) -> Onward:
    return then(gloves.out_to_hit, g, fielder, hard, meeting.bat.speed, bumped, out, hit)


def checked_grounder(g: Grounds, stand: Stand, ball: Ball, at: int, check: str, even: bool) -> Onward:
    """The grounder, with its error check on whichever fielder the play names."""
    lane, by, late = ball.lane, ball.fielder, False
    if not check or lane is None:
        return ball
    to, pivot = PITCHER if by == FIRST_BASEMAN else FIRST_BASEMAN, taking_throw(by, 2)
    if lane.force != "advance":
        action = g.main.pivot_errors[at - 1]
        by, to, late = (by, pivot, False) if action == "fielder" else (pivot, FIRST_BASEMAN, action == "relay")
    elif stand.force == "last" and lane.side:
        to = pivot
    elif lane.covered and even:
        by, to = PITCHER, FIRST_BASEMAN
    return then(gloves.check_grounder, g, ball, check, by, to, late)


def _through_the_hole(dice: Dice, hit: Onward) -> Onward:
    dice.note("It goes through where the fielder would have been.")
    return hit


def _drawn_in(dice: Dice, g: Grounds, fielder: int, out: Onward, hit: Onward) -> Onward:
    number = g.glove(fielder).range + g.strategy.consult(dice).infield_in_stop
    light(dice, g.glove(fielder), "range")
    dice.note("He is playing in, and stops it only on {} or less.", number)
    return out if dice.roll(R20, "the stop").at_most(number) else hit


def lined(meeting: Meeting, g: Grounds, code: str, field: str, checks: Checks) -> Onward:
    infield, _, held, force, _, _ = meeting.stand
    stand = Stand(infield, held=held and field != "LF", force="two" * (force == "two" and field == "CF"))
    return then(_line, g, stand, code, field, checks)


def _line(dice: Dice, g: Grounds, stand: Stand, code: str, field: str, checks: Checks) -> Onward:
    def landing(at: int) -> Onward:
        fielder, row = CORNERS.get(field) or g.boards.middle[at - 1], g.boards.line[field][at - 1]
        at_depth = field == "CF" and at >= 19 and stand.force == "two" and stand.infield != "in"
        if at_depth or _left_open(stand, fielder, at):
            return then(_through_the_hole, placing.single(g, code, field, at, checks))
        out = gloves.checked(g, placing.liner(g, code, fielder, field, at), checks.error == "E", "dropped")
        if not checks.range:
            return out
        hit = placing.through(g, code, row.through, field, fielder, checks)
        return then(gloves.out_to_hit, g, fielder, row.range, 0, (0, 0), out, hit)

    g.boards.consult(dice)
    return dice.roll(R20, LOCATION).by(landing)


def flied(meeting: Meeting, g: Grounds, code: str, field: str, checks: Checks, bounces: bool, where: Vector) -> Onward:
    return then(_fly, g, meeting.stand.outfield, code, field, checks, bounces, where, meeting.bat.lift(field))


def _fly(
    dice: Dice,
    g: Grounds,
    outfield: str,
    code: str,
    field: str,
    checks: Checks,
    bounces: bool,
    where: Vector,
    lift: Lift | None,
) -> Onward:
    """`where` is where it comes down if it is long. With no `lift` it cannot carry out."""
    fielder = OUTFIELDER[field]

    def landing(at: int) -> Onward:
        row, ball = g.boards.fly[field][at - 1], placing.fly_to(g, code, field, at)
        out = gloves.checked(g, ball, checks.error == "E", "outfield")
        if outfield == "deep" and at in SHALLOW:
            out = then(_through_the_hole, placing.single(g, code, field, at, checks))
        elif checks.range or (outfield == "in" and at in DEEP):
            hit = placing.through(g, code, row.through, field, fielder, checks, at)
            if outfield == "in" and at in DEEP:
                out = then(_through_the_hole, hit)
            else:
                if at in DEEP and row.through.row == "D" and bounces:
                    hit = Ball(code, "2B", fielder, mark="ground_rule")
                out = then(gloves.out_to_hit, g, fielder, row.range, g.gusts, gloves.bump(checks, row), out, hit)
        if lift and homers.may_carry(g, field, at):
            return then(homers.long_fly, g, field, lift, where, ball, out, Ball(code, "foul"))
        return out

    g.boards.consult(dice)
    return dice.roll(R20, LOCATION).by(landing)


def pop(dice: Dice, g: Grounds, code: str, field: str, checks: Checks) -> Onward:
    def landing(at: int) -> Onward:
        if not checks.range:
            return Ball(code, "pop", CORNERS.get(field) or g.boards.middle[at - 1])
        row = g.boards.pop[at - 1]
        fielder = OUTFIELDER[field] if at in DEEP else CORNERS.get(field) or (SHORTSTOP, SECOND_BASEMAN)[at % 2]
        out = gloves.checked(g, Ball(code, "pop", fielder), checks.error == "E", "dropped")
        hit = Ball(code, "bloop", fielder, row.depth.number)
        return then(gloves.out_to_hit, g, fielder, row.range, g.gusts, gloves.bump(checks, row), out, hit)

    if checks.range or field == "CF":
        g.boards.consult(dice)
    return dice.roll(R20, LOCATION).by(landing)


def fouled(meeting: Meeting, g: Grounds, code: str, checks: Checks) -> Onward:
    return then(_foul, g, code, checks, tuple(map(meeting.bat.lift, FIELDS)))


def _foul(dice: Dice, g: Grounds, code: str, checks: Checks, lifts: tuple[Lift | None, ...]) -> Onward:
    def landing(at: int) -> Onward:
        row = g.boards.foul[at - 1]
        ball = placing.fly(code, row.fielder, row, at, "foul_out")._replace(mark="deep" * (at in DEEP))
        out = gloves.checked(g, ball, checks.error == "E", "")
        if checks.range:
            out = then(_tough_foul, g, row.fielder, gloves.bump(checks, row), out, Ball(code, "foul"))
        elif at in g.park.out_of_play:
            out = Ball(code, "foul")
        field = "LF" if row.fielder in (THIRD_BASEMAN, SHORTSTOP, LEFT) else "RF"
        if at >= 19 and (lift := lifts[0 if field == "LF" else 2]) and g.rules.options.park_home_runs:
            pole = Vector(g.fence(field).spray[0 if field == "LF" else 2], True)
            return then(homers.long_fly, g, field, lift, pole, ball, out, out)
        return out

    g.boards.consult(dice)
    return dice.roll(R20, LOCATION).by(landing)


def _tough_foul(dice: Dice, g: Grounds, fielder: int, bumped: tuple[int, int], out: Onward, missed: Ball) -> Onward:
    number = g.glove(fielder).range - gloves.collide(dice, fielder, bumped) - g.gusts
    light(dice, g.glove(fielder), "range")
    dice.note("A tough play in foul ground: he makes it on {} or less.", number)
    return out if dice.roll(R20, "the tough play").at_most(number) else missed
