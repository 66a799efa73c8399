"""One step of 4th Street with scripted dice, and managers who do nothing that they are not told to."""

from functools import cache

import workbench as wb
from workbench.baseball.play import settle
from workbench.baseball.situation import Orders
from workbench.baseball.step import play_out
from workbench.chance import ScriptedDice
from workbench.odds.scene import scene

HITTER, PITCHER, FIELDER = (wb.load(f"fourth_street/joe_{name}") for name in ("hitter", "pitcher", "fielder"))
QUIET = {
    "tactic": "swing",
    "guess": "fast",
    "contact": "off",
    "on_bad_jump": "stay",
    "send": "hold",
    "send_batter": "hold",
    "pitch": "fast",
    "charge": "nobody",
    "hold": "---",
    "infield": "back",
    "throw": "through",
}
#: Run 12, jump 5, steal 9.
RUNNER = FIELDER
#: With Joe Pitcher on the mound and a right-handed batter: the rolls that reach each column.
POWER, VS_PITCHER, PARK = 0, 50, 99


def quiet(**orders):
    return Orders(tuple((QUIET | orders).items()))


@cache
def hitting(code):
    """Joe Hitter, with one code all down his power, bunt and hit-and-run columns."""
    keys = ("vs_left.power", "vs_right.power", "bunt", "hit_and_run")
    return HITTER.edit({f"batting.{key}.codes": [code] * 11 for key in keys})


@cache
def pitching(code):
    """Joe Pitcher, with one code all down his fastball column."""
    return PITCHER.edit({"pitching.vs_right.fast.codes": [code] * 11})


@cache
def glove(position, code, grade=6, arm=0):
    key = "catcher_arm" if position == "C" else "arm"
    return FIELDER.edit({"fielding": {key: arm, "positions": {position: {"grade": grade, "codes": [code] * 11}}}})


def situation(bases="---", outs=0, *, batter=HITTER, pitcher=PITCHER, count="0-0", runner=RUNNER, **more):
    setting = {key: more.pop(key) for key in ("defense", "park", "rules") if key in more}
    runners = {int(mark): runner for mark in bases if mark != "-"}
    made = scene(batter, pitcher, count=count, bases=bases, outs=outs, runners=runners, **setting)
    made.managers = (quiet(**more),) * 2
    return made


def step(faces, bases="---", outs=0, **more):
    """The play, once exactly these faces have been thrown."""
    dice = ScriptedDice(faces, explaining=True)
    *_, play = play_out(dice, situation(bases, outs, **more))
    assert dice.remaining() == []
    return play


def story(faces, bases="---", outs=0, **more):
    """The outcome, then where each runner who moved ended, lead runner first: "1B 3H 2x 13 B1". x is out."""
    play = step(faces, bases, outs, **more)
    ends = {move.runner: "x" if move.out_by else "?123H"[move.to] for move in settle(play, bases, outs).moves}
    runners = [f"{'B123'[runner]}{ends[runner]}" for runner in sorted(ends, reverse=True)]
    return " ".join([play.outcome or play.pitch or "-", *runners])


def off_the_bat(code, faces=(), bases="---", outs=0, **more):
    """The story of a code from the batter's card."""
    return story([POWER, 7, *faces], bases, outs, batter=hitting(code), **more)


def off_the_glove(code, faces=(), bases="---", outs=0, **more):
    """The story of a code from the defender's card."""
    return story([VS_PITCHER, 20, 7, *faces], bases, outs, pitcher=pitching(code), **more)
