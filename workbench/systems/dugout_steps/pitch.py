"""From the interaction roll to a ball: which grid is read, and what is carried from one roll to the next."""

from __future__ import annotations

from functools import lru_cache
from typing import Any, NamedTuple

from workbench.baseball.diamond import POSITIONS
from workbench.baseball.situation import Situation
from workbench.chance import Dice, Roll
from workbench.chance.onward import Then, given, hands_over, later, then
from workbench.systems.dugout_steps import auxiliary, hits, homers, interaction, outs
from workbench.systems.dugout_steps.ball import (
    CATCHER,
    FIRST_BASEMAN,
    OUTFIELDER,
    SECOND_BASEMAN,
    SHORTSTOP,
    Ball,
    Bat,
    Checks,
    Grounds,
    Lift,
    Meeting,
    Stand,
    grounds,
    with_wind_from,
)
from workbench.systems.dugout_steps.calls import AROUND, BUNTS
from workbench.systems.dugout_steps.codes import CODES
from workbench.systems.dugout_steps.gloves import Onward
from workbench.systems.dugout_steps.grid import FIELDS, completed
from workbench.systems.dugout_steps.interaction import ORDINARY, Duel, Facing
from workbench.systems.dugout_steps.outs import CORNERS, Hopper
from workbench.systems.dugout_steps.rolls import R10, R100, doubles, first_d10, second_d10

DIAL = 8
LAST_UNPROTECTED = 50
RESULT = "the play result"


@lru_cache(maxsize=2048)
def _matchup(batter: Any, pitcher: Any, *situation: Any) -> tuple[Facing, Bat, auxiliary.Repeats]:
    facing, batting, pitching = interaction.facing(batter, pitcher, *situation), batter.batting, pitcher.pitching
    rating = facing.home_run
    lifts = tuple(None if isinstance(rating, str) else Lift(power, rating, batting.power) for power in facing.power)
    speed, wild_pitch = batter.legs.speed, pitching.wild_pitch
    bat = Bat(lifts, facing.home_run_field, batting.double_play, speed, facing.side, facing.duel.fight, wild_pitch)
    return facing, bat, auxiliary.Repeats(wild_pitch, pitching.balk)


@hands_over
def pitch(dice: Dice, s: Situation) -> Ball | Then:
    calls = s.calls
    tactic = calls.tactic
    if tactic == "steal":
        return Ball("steal", "steal")
    if calls.pitch == "walk":
        return Ball("BB", "IBB")
    day = s.conditions or ORDINARY
    if day.grudge == "now":
        return Ball("HBP", "HBP")
    if tactic in BUNTS:
        return Ball("bunt", "bunt")
    batter, pitcher, fielders = s.batter, s.pitcher, s.fielders
    around = AROUND.get(calls.pitch, 0)
    facing, bat, repeats = _matchup(
        batter, pitcher, fielders[CATCHER].passed_ball, day, calls.men_on, around, calls.distracted
    )
    g = grounds(s.rules, s.park, fielders, pitcher.mound, day.wind)
    protects, hole = None, 0
    if tactic == "hit_and_run":
        protects, hole = batter.batting.hit_and_run, SECOND_BASEMAN if facing.side == "R" else SHORTSTOP
    stand = Stand(calls.infield, calls.outfield, calls.held, calls.force, calls.free, hole)
    if dice.explaining:
        dice.cell("pitcher", facing.grade_key)
        dice.cell("batter", facing.modifier_key)
    chops = tactic == "butcher_boy"
    # Of where the defense stands, a hit feels only the outfield and the lines.
    deep = Stand(calls.infield if calls.infield == "guard_lines" else "back", calls.outfield)
    step = then(_interaction, g, deep, facing.duel, bat, facing.hits, facing.outs, repeats, protects, chops)
    return given(Meeting(stand, bat), step)


def _interaction(
    dice: Dice,
    g: Grounds,
    stand: Stand,
    duel: Duel,
    bat: Bat,
    hit_cells: tuple[str, ...],
    out_cells: tuple[str, ...],
    repeats: auxiliary.Repeats,
    protects: int | None,
    chops: bool,
) -> Onward:
    r100, r20 = interaction.throw(dice)
    verdict = interaction.read(dice, duel, r100, r20)
    if verdict in auxiliary.PLAYS:
        return then(auxiliary.play, g, verdict, repeats)
    protected = False
    if protects is not None:
        dice.cell("batter", "batting.hit_and_run")
        protected = r100.at_most(protects)
        if protected and verdict not in ("BB", "K"):
            dice.note("On {} or less he fouls it off to protect the runner.", protects)
            return Ball("hit_and_run", "foul")
        if not protected and r100.at_most(LAST_UNPROTECTED):
            dice.note("From {} to {} he misses it, and the runner is on his own.", protects + 1, LAST_UNPROTECTED)
            return Ball("hit_and_run", "unprotected", depth=r20.face())
    if verdict == "BB":
        dice.cell("batter", "batting.walk")
        return Ball("BB", "BB")
    if verdict == "K":
        dice.cell("batter", "batting.strikeout")
        return (
            Ball("K", "K", mark="protected")
            if protected
            else then(outs.strikeout, g, _third(dice, r20), bat.wild_pitch)
        )
    if chops:
        return Ball("butcher_boy", "chop", mark=verdict)
    checks = r100.read(_checks(g, verdict == "hit"))
    if dice.explaining and any(checks):
        asked = [f"an {checks.error} check"] * bool(checks.error) + ["a range check"] * checks.range
        dice.note("The R100 also calls for {}.", " and ".join(asked))
    if verdict == "out":
        return then(_out_grid, g, out_cells, checks)
    return then(_hit_grid, g, stand, hit_cells, bat, checks)


def _third(dice: Dice, roll: Roll) -> int:
    """The number that struck him out, if anyone will be told; otherwise only whether it ends in 3."""
    return roll.face() if dice.explaining else roll.by(lambda face: 3 if face % 10 == 3 else 1)


@lru_cache(maxsize=128)
def _checks(g: Grounds, hit: bool) -> tuple[Checks, ...]:
    def checks(face: int) -> Checks:
        tested = g.rules.options.range_checks and (face >= g.park.hits_to_outs if hit else face <= g.park.outs_to_hits)
        error = {5: "" if hit else "E", 9: "XE"}.get(second_d10(face), "")
        return Checks(error, tested, int(tested and face in (1, 100)))

    return tuple(map(checks, R100.faces))


class _Read(NamedTuple):
    """A play result's R100. What its cell does not use is left blank, so that equal rolls are one branch."""

    cell: str
    digit: int = 0
    doubles: str = ""
    even: bool = False


@lru_cache(maxsize=512)
def _readings(cells: tuple[str, ...], collision: bool) -> tuple[_Read, ...]:
    def reading(face: int, cell: str) -> _Read:
        row, digit = cell.partition(".")[0], second_d10(face)
        bump = digit if collision and digit <= 3 else 0
        if row in ("GB", "PC"):
            return _Read(cell, bump, doubles(face), first_d10(face) % 2 == 0 and cell not in ("PC", "GB.LF"))
        if row == "IH":
            return _Read(cell, even=digit % 2 == 0)
        if row in ("K", "LO", "PO", "FL"):
            return _Read(cell, bump * (row in ("PO", "FL")))
        return _Read(cell, digit, doubles(face) if row in ("S", "D", "T") else "")

    return tuple(map(reading, R100.faces, cells))


def _read(dice: Dice, roll: Roll, cells: tuple[str, ...], checks: Checks, table: str) -> tuple[_Read, Checks]:
    read = roll.read(_readings(cells, bool(checks.collision)))
    dice.cell("batter" if table == "batting" else "pitcher", f"{table}.grid.{read.cell}")
    return read, checks._replace(collision=read.digit * (read.digit <= 3)) if checks.collision else checks


def _in_the_air(dice: Dice, g: Grounds) -> Grounds:
    """A swirling wind finds a new direction for each ball that it can touch."""
    if g.wind.strength:
        g.game.consult(dice)
    if g.wind.direction <= DIAL:
        return g
    return with_wind_from(g, dice.until(lambda dice: dice.roll(R10, "the swirling wind").face(), DIAL.__ge__))


def _hit_grid(dice: Dice, g: Grounds, stand: Stand, cells: tuple[str, ...], bat: Bat, checks: Checks) -> Onward:
    read, checks = _read(dice, dice.roll(R100, RESULT), cells, checks, "batting")
    code = completed(dice, read.cell, bat.home_run_field)
    dice.note("{}.", CODES[code])
    row, _, field = code.partition(".")
    if row == "IH":
        return then(hits.infield_single, g, checks, read.even, bat.speed)
    if row != "S":
        g = _in_the_air(dice, g)
    if row == "HR":
        where = homers.vector(g, field, read.digit, 10)
        return then(hits.home_run, g, code, checks._replace(collision=0), where, bat.lifts[FIELDS.index(field)])
    lift = None if row == "S" else bat.lift(field)
    return then(hits.outfield_hit, g, stand, code, checks, read.digit, read.doubles, lift)


def _out_grid(dice: Dice, g: Grounds, cells: tuple[str, ...], checks: Checks) -> Onward:
    """What depends on the batter or on where the defense stands is left for later."""
    roll = dice.roll(R100, RESULT)
    read, with_digit = _read(dice, roll, cells, checks, "pitching")
    if read.cell == "K":
        return later(_two_strikes, g, checks, _third(dice, roll))
    code = completed(dice, read.cell)
    dice.note("{}.", CODES[code])
    row, _, field = code.partition(".")
    if row == "LO":
        return later(outs.lined, g, code, field, with_digit)
    if row == "PO":
        return then(outs.pop, g, code, field, with_digit)
    middle = SHORTSTOP if read.even else SECOND_BASEMAN
    where = field if row == "FB" else POSITIONS[CORNERS.get(field, middle) - 1] if row == "GB" else row
    return _to(dice, g, with_digit, code, where, read)


def _two_strikes(meeting: Meeting, g: Grounds, checks: Checks, number: int) -> Onward:
    bat = meeting.bat
    out = then(outs.strikeout, g, number, bat.wild_pitch)
    return then(_fights, bat.fight, then(_fought_off, g, bat.side, checks), out) if bat.fight else out


def _fights(dice: Dice, fight: int, fought_off: Onward, out: Onward) -> Onward:
    return fought_off if interaction.fights_off(dice, fight) else out


def _fought_off(dice: Dice, g: Grounds, side: str, checks: Checks) -> Onward:
    face = dice.roll(R100, "where he fights it off to").by(_fought_reading)
    where = g.game.consult(dice).fought_off[face.digit - 1]
    if where == "pull":
        where = "SS" if side == "R" else "2B"
    checks = checks._replace(collision=face.digit * (checks.collision and face.digit <= 3))
    return _to(dice, g, checks, "fought_off", where, face)


def _fought_reading(face: int) -> _Read:
    return _Read("K", second_d10(face), doubles(face), first_d10(face) % 2 == 0)


def _to(dice: Dice, g: Grounds, checks: Checks, code: str, where: str, read: _Read) -> Onward:
    """A fly, a foul or a grounder, by `where` it goes: a position, "PC" or "FL"."""
    if where in OUTFIELDER:
        g = _in_the_air(dice, g)
        bounces = checks.range and read.digit <= outs.BOUNCES_OVER
        return later(outs.flied, g, code, where, checks, bounces, homers.vector(g, where, read.digit, 10))
    if where == "FL":
        return later(outs.fouled, _in_the_air(dice, g), code, checks)
    fielder = 0 if where == "PC" else POSITIONS.index(where) + 1
    even = read.even and fielder == FIRST_BASEMAN and bool(checks.error)
    return later(outs.grounded, g, code, checks, Hopper(fielder, read.doubles, even))
