"""What the cards say about one pitch, under the managers' calls."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from workbench.baseball.rules import Rules
from workbench.baseball.situation import Situation
from workbench.chance import D20, Dice, stage
from workbench.systems.fourth_street import ballpark, codes
from workbench.systems.fourth_street.calls import BUNTS, STEALS
from workbench.systems.fourth_street.charts import Results
from workbench.systems.fourth_street.duel import PARK, PITCHER, Column, Duel, duel
from workbench.systems.fourth_street.matchup import contest, count_bonus, read, roll_count


class Result(NamedTuple):
    """A result code, with no more of its story than the runners need, so that equal balls merge."""

    code: int = 0
    own_card: bool = False
    #: Who may be charged with an error.
    fielder: int = 0
    #: What the row adds to the count; and "BB" if that makes ball four, or "K" if strike three.
    adds: str = ""
    ends: str = ""
    drive: ballpark.Drive | None = None
    #: The text of a weird play.
    remark: str = ""


def pitch(dice: Dice, s: Situation) -> Result:
    calls, count = s.calls, s.count
    assert count is not None
    tactic, thrown = calls.tactic, calls.pitch
    if thrown == "walk":
        return Result(codes.WALK)
    if thrown == "pitchout":
        code = codes.STRIKE if tactic in ("hit_and_run", "suicide_squeeze") else codes.BALL
        result = _result(dice, s.rules, code)
    elif tactic in STEALS:
        taken = roll_count(dice, s.pitcher.pitching.counts, s.batter.batting.counts)
        dice.note("The batter takes. It is a strike unless that count has more balls than strikes.")
        result = _result(dice, s.rules, codes.STRIKE if taken.strikes >= taken.balls else codes.BALL)
    elif tactic in BUNTS or tactic == "hit_and_run":
        name = "bunt" if tactic in BUNTS else tactic
        column = Column("batter", f"batting.{name}", getattr(s.batter.batting, name).codes, PITCHER)
        result = _result(dice, s.rules, read(dice, column), True, PITCHER)
    else:
        facing, guess = duel(s), "none" if tactic == "send_runners" else calls.guess
        swing = _swing(dice, facing, calls.infield, calls.charge, count_bonus(count), thrown, guess)
        if swing is None:
            return Result(drive=_drive(dice, s, facing))
        result = swing
    if result.adds and (ends := count.decides(result.adds)):
        return result._replace(ends=ends)
    return result


@stage
def _swing(dice: Dice, facing: Duel, infield: str, charge: int, ahead: int, thrown: str, guess: str) -> Result | None:
    """None leaves it to the ballpark, which alone needs to know where everyone stands."""
    reading = contest(dice, facing.grades(infield, charge), ahead, facing.selector, thrown, guess)
    if reading.matchup == PARK:
        return None
    column = facing.column(reading)
    return _result(dice, facing.rules, read(dice, column), reading.batter_wins, column.fielder)


def _result(dice: Dice, rules: Rules, code: int, own_card: bool = False, fielder: int = 0) -> Result:
    results = rules.charts["results"]
    if code != codes.WEIRD_PLAY:
        return _merged(results, code, own_card, fielder)
    chart = rules.charts["weird_plays"].consult(dice)
    weird = chart.rows[dice.roll(D20, "the weird play").band([row.top for row in chart.rows])]
    return _merged(results, weird.code, False, 0)._replace(remark=weird.text)


@lru_cache(maxsize=4096)
def _merged(results: Results, code: int, own_card: bool, fielder: int) -> Result:
    if code in codes.ERRORS:
        return Result(code, fielder=fielder)
    row = results.by_code[code]
    return Result(code, own_card and ("own_card" in row.asks or bool(row.if_in)), 0, row.pitch)


def _drive(dice: Dice, s: Situation, facing: Duel) -> ballpark.Drive:
    calls = s.calls
    fielders = ballpark.stations(
        s.park, calls.held, calls.infield, calls.outfield, calls.cover, calls.charge, facing.side
    )
    hitting, conditions = facing.hitting, facing.conditions
    power = hitting.power.grade + conditions.batting
    injuries = s.rules.options.injuries
    return ballpark.drive(dice, s.park, fielders, facing.gloves, power, hitting.pull, conditions.wind, injuries)
