"""The batter against the pitcher, and where the ball goes."""

from __future__ import annotations

from functools import lru_cache
from math import lcm
from typing import Any, NamedTuple

from workbench.baseball.situation import Situation
from workbench.chance import Dice
from workbench.errors import InputError
from workbench.systems.reference.card import RESULTS
from workbench.systems.reference.charts import KINDS, Row, Rows
from workbench.systems.reference.draws import draw

#: What may get by with men on, in the order of the chart's row.
LOOSE_BALLS = ("wild_pitch", "balk", "passed_ball")


class Result(NamedTuple):
    """`code` is one of `RESULTS` or `LOOSE_BALLS`, or "steal", "picked_off" or "wild_pickoff"."""

    code: str
    kind: str = ""
    fielder: int = 0


def chart(dice: Dice, s: Situation, name: str) -> Any:
    return s.rules.charts[name].consult(dice)


@lru_cache(maxsize=512)
def odds_ratio(batter: Row, pitcher: Row, league: Row) -> Row:
    """Each result's weight: the batter's rate times the pitcher's, over the league's."""
    scale = lcm(*league)
    return tuple(ours * theirs * (scale // usual) for ours, theirs, usual in zip(batter, pitcher, league, strict=True))


def swing(dice: Dice, s: Situation) -> str:
    pitching = s.pitcher.pitching
    weights = odds_ratio(s.batter.batting.row, pitching.row, (pitching.league or chart(dice, s, "league").rates).row)
    if not any(weights):
        raise InputError(f"{s.batter.name} and {s.pitcher.name} have no result in common, so nothing can happen.")
    result = RESULTS[draw(dice, weights, "the plate appearance")]
    if dice.explaining:
        share = weights[RESULTS.index(result)] / sum(weights)
        dice.note("The odds ratio gives {} a chance of {:.1%}.", result, share)
    return result


def _by_side(table: Rows, side: str | None, *keys: str) -> Row:
    if side:
        return table[*keys, side]
    return tuple(left + right for left, right in zip(table[*keys, "L"], table[*keys, "R"], strict=True))


def place(dice: Dice, s: Situation, code: str) -> Result:
    if code not in ("1B", "2B", "3B", "out"):
        return Result(code)
    balls, side = chart(dice, s, "batted_balls"), s.batter.side_against(s.pitcher.throws)
    if code == "out":
        kind = KINDS[draw(dice, _by_side(balls.kinds, side), "the kind of ball")]
        return Result(code, kind, 1 + draw(dice, _by_side(getattr(balls, kind), side), "the fielder"))
    fielder = (1 + draw(dice, _by_side(balls.hits, side, code), "the fielder")) % 10
    return Result(code, "ground" if 0 < fielder < 7 else "line", fielder)


def loose_ball(dice: Dice, s: Situation) -> str:
    wild_pitch, balk, passed_ball, none = chart(dice, s, "wild_pitches").men_on[()]
    wild = s.pitcher.pitching.wild
    weights = (wild_pitch * wild, balk * wild, passed_ball * 100, none * 100)
    return (*LOOSE_BALLS, "")[draw(dice, weights, "a ball that gets away")] if any(weights) else ""
