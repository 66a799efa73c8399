"""The default manager. His weights are per thousand steps, set to give about the real rates of 2013.

The exact odds of a game hide the score from him; he then manages as he would early in a close game.
"""

from __future__ import annotations

from collections.abc import Sequence

from workbench.baseball.diamond import EMPTY, FIRST, FULL_COUNT, HOME, SECOND, THIRD
from workbench.baseball.situation import Situation
from workbench.chance.dice import Weights
from workbench.systems.fourth_street.chances import steal_number

#: The lowest d20 number that he sends a runner on, by the base tried for and the outs.
SEND = {SECOND: (15, 14, 13), THIRD: (14, 13, 17), HOME: (14, 11, 8)}
TAG_UP = {SECOND: (15, 14), THIRD: (14, 17), HOME: (13, 8)}
GOOD_STEAL = {FIRST: 12, SECOND: 14}
WEAK_BAT = 14


def hold(s: Situation) -> str:
    bases = s.bases
    if bases in ("1--", "1-3"):
        return EMPTY if s.outs == 2 and s.count == FULL_COUNT else "1--"
    if bases in ("-2-", "12-") and steal_number(s, SECOND, held=False) >= GOOD_STEAL[SECOND] + 3:
        return "-2-"
    return EMPTY


def _late_and_close(s: Situation) -> bool:
    board = s.scoreboard
    return board is not None and board.inning + 2 >= s.rules.options.innings and -1 <= board.lead <= 1


def _lopsided(s: Situation) -> bool:
    return s.scoreboard is not None and abs(s.scoreboard.lead) >= 5


def infield(s: Situation) -> str:
    return "in" if "3" in s.bases and s.outs < 2 and _late_and_close(s) else "back"


def _is_threat(s: Situation, held: str, stealer: int) -> bool:
    if not stealer or not s.runner(stealer).jump or _lopsided(s):
        return False
    return steal_number(s, stealer, str(stealer) in held) >= GOOD_STEAL[stealer]


def _is_pitcher(s: Situation) -> bool:
    return s.batter.pitching is not None and _is_weak(s)


def _is_weak(s: Situation) -> bool:
    return bool(s.batter.batting.against(s.pitcher.throws)[1].outfield.grade <= WEAK_BAT)


def tactic(s: Situation, options: Sequence[str], held: str, stealer: int) -> str | Weights:
    count, outs = s.count, s.outs
    if len(options) == 1 or count is None:
        return options[0]
    threat = _is_threat(s, held, stealer)
    if count == FULL_COUNT and threat and outs == 1 and "send_runners" in options:
        return "send_runners"
    if count.strikes == 2:
        return "swing"
    weights = {}
    if threat:
        weights["steal"] = 620 if stealer == FIRST else 200
    if outs < 2 and count.balls < 3 and not _lopsided(s):
        if "sacrifice" in options and _is_pitcher(s):
            return "sacrifice"
        if "sacrifice" in options and outs == 0 and _is_weak(s):
            weights["sacrifice"] = 380 if _late_and_close(s) else 300
        elif s.bases == "1--" and count.balls > count.strikes and s.batter.batting.hit_and_run.grade >= 16:
            weights["hit_and_run"] = 250
        elif "safety_squeeze" in options and outs == 1 and _is_weak(s):
            weights["safety_squeeze"] = 60
    return {"swing": 1000 - sum(weights.values()), **weights} if weights else "swing"


def contact(s: Situation) -> str:
    return "on" if s.outs == 1 and s.runner(THIRD).run >= 12 else "off"


def pitch(s: Situation, held: str, stealer: int) -> str | Weights:
    count = s.count
    if s.bases == EMPTY or count is None:
        return "selector"
    if s.bases in ("-2-", "-23") and s.outs and count.balls > count.strikes and not _is_weak(s):
        weight = 600 if _late_and_close(s) else 350 if s.bases == "-23" else 120
        return {"selector": 1000 - weight, "walk": weight}
    if stealer == FIRST and count.balls == 0 and count.strikes < 2 and _is_threat(s, held, stealer):
        return {"selector": 900, "pitchout": 100}
    return "selector"


def charge(s: Situation) -> str:
    bunt_is_on = s.outs < 2 and s.bases in ("1--", "12-") and s.count is not None and s.count.strikes < 2
    return ("3B" if s.bases == "1--" else "1B") if bunt_is_on and _is_pitcher(s) else "nobody"


def send(number: int, to: int, outs: int, tagging: bool) -> str:
    return "send" if number >= (TAG_UP if tagging else SEND)[to][outs] else "hold"


def send_batter(number: int) -> str | Weights:
    """A slow batter's only hope is that the throw goes through, so he mostly stays."""
    return {"hold": 3, "send": 1} if number >= 10 else "hold"


def throw(number: int) -> str:
    """Cut off a throw that has little chance at the lead runner."""
    return "cut" if number >= 18 else "through"
