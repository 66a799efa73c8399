"""What the cards say about one pitch, under the managers' calls."""

from __future__ import annotations

from functools import lru_cache
from typing import NamedTuple

from workbench.baseball.situation import Situation
from workbench.chance import D20, Dice
from workbench.systems.fourth_street import ballpark, codes
from workbench.systems.fourth_street.calls import BUNTS, STEALS
from workbench.systems.fourth_street.charts import Results
from workbench.systems.fourth_street.matchup import PARK, PITCHER, Column, contest, duel, read, roll_count


class Result(NamedTuple):
    """A result code, with no more of its story than the runners need, so that equal balls merge."""

    code: int = 0
    own_card: bool = False
    #: Who may be charged with an error.
    fielder: int = 0
    #: "BB" if a ball here is the fourth, and "K" if a strike is the third.
    ends: str = ""
    drive: ballpark.Drive | None = None
    #: The text of a weird play.
    remark: str = ""


def pitch(dice: Dice, s: Situation) -> Result:
    calls, count = s.calls, s.count
    assert count is not None
    tactic, thrown = calls.tactic, calls.pitch
    own_card, fielder = False, 0
    if thrown == "walk":
        return Result(codes.WALK)
    if thrown == "pitchout":
        code = codes.STRIKE if tactic in ("hit_and_run", "suicide_squeeze") else codes.BALL
    elif tactic in STEALS:
        taken = roll_count(dice, s.pitcher.pitching.counts, s.batter.batting.counts)
        code = codes.STRIKE if taken.strikes >= taken.balls else codes.BALL
        dice.note("The batter takes. It is a strike unless that count has more balls than strikes.")
    elif tactic in BUNTS or tactic == "hit_and_run":
        name = "bunt" if tactic in BUNTS else tactic
        code = read(dice, Column("batter", f"batting.{name}", getattr(s.batter.batting, name).codes, PITCHER))
        own_card, fielder = True, PITCHER
    else:
        facing = duel(s)
        guess = "none" if tactic == "send_runners" else calls.guess
        grades = facing.grades(calls.infield, calls.charge)
        ahead = count.balls - count.strikes
        reading = contest(dice, grades, ahead, s.rules.charts["selector"], thrown, guess, None)
        if reading.matchup == PARK:
            return Result(drive=_drive(dice, s))
        column = facing.column(reading)
        code, own_card, fielder = read(dice, column), reading.batter_wins, column.fielder
    remark = ""
    if code == codes.WEIRD_PLAY:
        chart = s.rules.charts["weird_plays"].consult(dice)
        weird = chart.rows[dice.roll(D20, "the weird play").band([row.top for row in chart.rows])]
        code, own_card, remark = weird.code, False, weird.text
    return _result(
        s.rules.charts["results"], code, own_card, fielder, count.decides("ball"), count.decides("strike"), remark
    )


@lru_cache(maxsize=4096)
def _result(
    results: Results, code: int, own_card: bool, fielder: int, on_ball: str, on_strike: str, remark: str
) -> Result:
    if code in codes.ERRORS:
        return Result(code, fielder=fielder)
    row = results.by_code[code]
    matters = "own_card" in row.asks or bool(row.if_in)
    ends = {"ball": on_ball, "strike": on_strike}.get(row.pitch, "")
    return Result(code, own_card and matters, 0, ends, None, remark)


def _drive(dice: Dice, s: Situation) -> ballpark.Drive:
    calls, facing = s.calls, duel(s)
    fielders = ballpark.stations(
        s.park, calls.held, calls.infield, calls.outfield, calls.cover, calls.charge, facing.side
    )
    hitting, conditions = facing.hitting, facing.conditions
    power = hitting.power.grade + conditions.batting
    injuries = s.rules.options.injuries
    return ballpark.drive(dice, s.park, fielders, facing.gloves, power, hitting.pull, conditions.wind, injuries)
