"""The fielders' rolls on a batted ball: range checks, collisions and error checks."""

from __future__ import annotations

from workbench.baseball.diamond import POSITION_NAMES
from workbench.baseball.situation import DEFENSE, OFFENSE
from workbench.chance import Dice
from workbench.chance.onward import Later, Then, then
from workbench.systems.dugout_steps.ball import LEFT, Ball, Checks, Grounds, Incident, Lane, Miscue, light
from workbench.systems.dugout_steps.boards import WALL, Row
from workbench.systems.dugout_steps.card import Glove
from workbench.systems.dugout_steps.charts import Main, by_rating
from workbench.systems.dugout_steps.rolls import R20, R100, second_d10

Onward = Ball | Then | Later
#: What a collision costs the fielder, by the 2nd D10.
BUMPS = (0, 5, 3, 1)
DIGS_OUT = 10
BAD_CATCH_CALL = range(97, 100)


def bump(checks: Checks, row: Row) -> tuple[int, int]:
    """The 2nd D10 of a collision here and whom it is with, or zeros."""
    return (checks.collision, row.collision) if checks.collision and row.collision else (0, 0)


def collide(dice: Dice, fielder: int, bumped: tuple[int, int]) -> int:
    """What the collision, if there is one, costs him."""
    digit, other = bumped
    if digit:
        what = "the wall" if other == WALL else f"the {POSITION_NAMES[other - 1]}"
        dice.note("He {} {}: {} harder.", ("runs into", "bumps", "just misses")[digit - 1], what, BUMPS[digit])
    for hurt in {fielder, other} - {WALL} if digit == 1 else ():
        dice.incident(Incident("fielder_hurt", hurt))
    return BUMPS[digit]


def out_to_hit(
    dice: Dice, g: Grounds, fielder: int, hard: int, more: int, bumped: tuple[int, int], out: Onward, hit: Onward
) -> Onward:
    """`hard` is the range number, and `more` is added where it meets the fielder's rating."""
    glove = g.glove(fielder)
    number = by_rating(g.main.consult(dice).outs_to_hits[str(hard)], glove.range) + more
    number += collide(dice, fielder, bumped)
    light(dice, glove, "range")
    dice.note("Range check: the {} is rated {} for a play of {}.", POSITION_NAMES[fielder - 1], glove.range, hard)
    through = dice.roll(R20, "the range check").at_most(number)
    dice.note("It gets by him on {} or less: {}.", number, "it does" if through else "he has it")
    extra = dice.roll(R100, "the call on the range check")
    if fielder >= LEFT and extra.among(BAD_CATCH_CALL):
        return hit if bad_call(dice, through) else out
    if dice.recording and not extra.at_most(99):
        dice.incident(Incident("fielder_hurt", fielder))
    return hit if through else out


def hit_to_out(
    dice: Dice, g: Grounds, fielder: int, hard: int, more: int, bumped: tuple[int, int], out: Onward, hit: Onward
) -> Onward:
    glove = g.glove(fielder)
    number = by_rating(g.main.consult(dice).hits_to_outs[str(hard)], glove.range) + more
    number -= collide(dice, fielder, bumped)
    light(dice, glove, "range")
    dice.note("Range check: the {} is rated {} for a play of {}.", POSITION_NAMES[fielder - 1], glove.range, hard)
    robbed = dice.roll(R20, "the range check").at_most(number)
    dice.note("He takes the hit away on {} or less: {}.", number, "he does" if robbed else "he cannot")
    return out if robbed else hit


def bad_call(dice: Dice, safe: bool) -> bool:
    """The umpire has it the other way round."""
    dice.note("A bad call: he should be {}, and the manager argues.", "safe" if safe else "out")
    dice.incident(Incident("argument", OFFENSE if safe else DEFENSE))
    return not safe


def called_at_first(dice: Dice, main: Main, safe: bool) -> bool:
    """A bang-bang play at first, as the umpire sees it."""
    chart, roll = main.consult(dice).at_first, dice.roll(R100, "the call at first")
    if roll.at_most(chart.bad_call):
        return bad_call(dice, safe)
    if dice.recording and not roll.at_most(chart.collision - 1):
        dice.note("The batter and the first baseman collide.")
        dice.incident(Incident("runner_hurt"))
        dice.incident(Incident("fielder_hurt", 3))
    return safe


def errs(dice: Dice, glove: Glove, quickly: bool = False) -> bool:
    """An error check on the R100 or, where the rules say so, `quickly` on the R20."""
    light(dice, glove, "error")
    erred = dice.roll(R20 if quickly else R100, "the error check").at_most(glove.error)
    dice.note("The {} errs on {} or less{}.", POSITION_NAMES[glove.number - 1], glove.error, ": he does" * erred)
    return erred


def bases_given(dice: Dice, main: Main, section: str) -> int:
    bases: int = dice.roll(R20, "the bases on the error").read(getattr(main.consult(dice).error_bases, section))
    return bases


def checked(g: Grounds, ball: Ball, wanted: bool, section: str) -> Onward:
    """A catch or a hit, with an error check on its fielder if one is `wanted`."""
    return then(_check, g, ball, section) if wanted else ball


def _check(dice: Dice, g: Grounds, ball: Ball, section: str) -> Ball:
    if not errs(dice, g.glove(ball.fielder)):
        return ball
    bases = bases_given(dice, g.main, section) if section else 0
    return Ball(ball.code, ball.kind, ball.fielder, error=Miscue(ball.fielder, bases))


def throws_wild(dice: Dice, thrower: Glove, receiver: Glove) -> bool:
    """An XE check in the infield."""
    if not errs(dice, thrower):
        return False
    light(dice, receiver, "range")
    saved = dice.roll(R20, "digging out the throw").at_most(DIGS_OUT + receiver.range)
    dice.note("The throw is dug out on {} or less{}.", DIGS_OUT + receiver.range, ": it is" * saved)
    return not saved


def check_grounder(dice: Dice, g: Grounds, ball: Ball, check: str, by: int, to: int, late: bool) -> Ball:
    """`by` is the man who is checked, and `to` takes his throw."""
    lane = ball.lane or Lane()
    if check == "XE":
        erred = throws_wild(dice, g.glove(by), g.glove(to))
    else:
        light(dice, g.glove(by), "error")
        roll = dice.roll(R100, "the error check")
        erred = roll.at_most(g.glove(by).error)
        dice.note("The {} errs on {} or less.", POSITION_NAMES[by - 1], g.glove(by).error)
        if erred and roll.by(lambda face: second_d10(face) == 10):
            dice.note("On a 2nd D10 of 10 it is the man who takes the throw who is checked.")
            by, erred = to, errs(dice, g.glove(to))
    if not erred:
        return ball
    error = Miscue(by, 1 if lane.covered else bases_given(dice, g.main, "infield"), late)
    return Ball(ball.code, "ground", ball.fielder, doubles=ball.doubles, lane=Lane(lane.slow), error=error)
