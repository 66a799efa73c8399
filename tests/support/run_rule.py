"""Run Rule cards to order, and one step with scripted draws."""

import workbench as wb
from workbench.baseball.play import settle
from workbench.baseball.situation import Orders
from workbench.baseball.step import play_out
from workbench.chance import ScriptedDice
from workbench.odds.scene import scene

BATTER, PITCHER = wb.load("run_rule/sample_batter"), wb.load("run_rule/sample_pitcher")
OUTS, EXTRAS, HUNDRED = (wb.load(f"run_rule/charts/{name}") for name in ("outs", "extras", "hundred"))
#: With the sample cards: the draws that give the batter control, put her on base, or put the ball in play.
CONTROL = [20, 1]
ON, IN_PLAY = [*CONTROL, 1], [*CONTROL, 100, 100]
ERROR, CLEAN = 1, 100


def random_batter(rng, name="Batter"):
    """Ratings from all over their ranges, with columns left out and numbers shared."""

    def top():
        return rng.choice([0, 100, rng.randint(0, 100), rng.randint(0, 100), rng.randint(0, 100)])

    numbers = [0, 1, 99, *(rng.randint(0, 99) for _ in range(4))]
    names = [each for each in ("1B", "2B", "3B", "HR") if rng.random() < 0.8]
    results = dict(zip(names, sorted(rng.choices(numbers, k=len(names))), strict=True)) | {"BB": 100}
    control = rng.choice([-99, 99, *(rng.randint(-12, 12) for _ in range(8))])
    batting = {"control": control, "on_base": top(), "strikeout": top(), "results": results}
    return wb.card("run_rule", name, batting=batting, running={"attempt": top(), "steal": top()})


def random_pitcher(rng, name="Pitcher"):
    tops = {key: rng.choice([0, 100, *rng.sample(range(101), 6)]) for key in ("on_base", "strikeout", "hit")}
    return wb.card("run_rule", name, pitching={"control": rng.randint(-20, 20), **tops})


def random_team(rng, name):
    """Its on-base ratings are kept in bounds, so that innings end and somebody scores."""
    batters = [random_batter(rng, f"{name} {at}").edit({"batting.on_base": rng.randint(20, 70)}) for at in range(11)]
    first, second = (
        random_pitcher(rng, f"{name} P{at}").edit({"pitching.on_base": rng.randint(10, 60)}) for at in range(2)
    )
    return wb.team(
        name, batters[:9], first, bench=batters[9:], bullpen=[second], ratings={"error": rng.randint(0, 100)}
    )


def step(draws, bases="---", outs=0, *, batter=BATTER, runner=BATTER, rules=None, **orders):
    """The play, once exactly these numbers have been drawn. Nobody does anything that `orders` does not call."""
    runners = {int(mark): runner for mark in bases if mark != "-"}
    situation = scene(batter, PITCHER, rules, bases=bases, outs=outs, runners=runners)
    situation.managers = (Orders(tuple(({"tactic": "swing"} | orders).items())),) * 2
    dice = ScriptedDice(draws, explaining=True)
    *_, play = play_out(dice, situation)
    assert dice.remaining() == []
    return play


def story(draws, bases="---", outs=0, **more):
    """The outcome, then where each runner who moved ended, lead runner first: "1B 3H 2x 13 B1". x is out."""
    play = step(draws, bases, outs, **more)
    ends = {move.runner: "x" if move.out_by else "?123H"[move.to] for move in settle(play, bases, outs).moves}
    return " ".join([play.outcome or "-", *(f"{'B123'[each]}{ends[each]}" for each in sorted(ends, reverse=True))])


def always(cell, red=False):
    """Rules whose out chart is one play from top to bottom."""
    return wb.rules("run_rule", charts=[OUTS.edit({"plays": [cell] * 100, "red": list(range(1, 101)) * red})])
