"""Where the runners go on a ball from the out chart."""

from __future__ import annotations

from workbench.baseball.diamond import BASE_NAMES, BATTER, EMPTY, FIRST, HOME, OCCUPIED, SECOND, THIRD, forced
from workbench.baseball.play import Move, Play, advance
from workbench.baseball.runners import on_grounder, thrown
from workbench.baseball.situation import DEFENSE, Situation, Topic
from workbench.chance import Dice, Die
from workbench.systems.run_rule.charts import Out, draw_row

FORCE = Topic(
    "force",
    DEFENSE,
    "With the bases loaded, the force is made:",
    {"second": "At second", "third": "At third"},
)


def caught(fielder: int) -> Move:
    return Move(BATTER, FIRST, str(fielder))


def doubled_off(fielder: int, runner: int) -> Move:
    return Move(runner, runner, thrown(fielder, runner), "doubled_off")


def grounder(dice: Dice, s: Situation, out: Out) -> list[Move]:
    bases, fielder, mark = s.bases, out.fielder, out.mark
    pushed, everyone = forced(bases), OCCUPIED[bases]
    if everyone and mark in ("L", "M") and s.calls.tactic == "hit_and_run":
        dice.note("The hit and run is on, so the only play is at first.")
        mark = "B"
    if mark == "B" or not everyone or (mark == "M" and bases == "1--"):
        return on_grounder(fielder, everyone)
    if not pushed:
        dice.note("Nobody is forced, so the runners hold.")
        return on_grounder(fielder, ())
    if mark == "L":
        return on_grounder(fielder, pushed, pushed[0] + 1)
    if mark == "M" and bases == "123":
        base = s.ask(dice, FORCE, tuple(FORCE.choices), "third" if s.outs < 2 else "second")
        return on_grounder(fielder, everyone, BASE_NAMES.index(base))
    return on_grounder(fielder, everyone, SECOND, turns_two=mark == "DP")


def infield_in(dice: Dice, s: Situation, fielder: int, die: Die) -> Play:
    bases, pushed = s.bases, forced(s.bases)
    play = draw_row(dice, die, "the infield playing in", s.rules.charts["extras"].consult(dice).infield_in).play
    dice.note("With the infield in: {}.", play.replace("_", " "))
    if play == "single":
        return Play("1B", (*advance(bases, 1), Move(BATTER, FIRST)), "ground", fielder)
    if play == "scores":
        moves = on_grounder(fielder, OCCUPIED[bases])
    elif play == "out_at_home" or THIRD in pushed:
        moves = on_grounder(fielder, OCCUPIED[bases], HOME)
    else:
        moves = on_grounder(fielder, pushed)
    return Play("out", tuple(moves), "ground", fielder)


def line_drive(dice: Dice, s: Situation, fielder: int, die: Die) -> list[Move]:
    bases = s.bases
    if bases == EMPTY or s.outs == 2:
        return [caught(fielder)]
    if s.calls.tactic == "hit_and_run" and s.rules.charts["outs"].hit_and_run.doubled_off_on_line_drive:
        dice.note("The hit and run is on, and the runner cannot get back.")
        return [caught(fielder), doubled_off(fielder, min(OCCUPIED[bases]))]
    base = draw_row(dice, die, "the line drive", s.rules.charts["extras"].consult(dice).line_drive).doubled_off
    if base not in OCCUPIED[bases]:
        dice.note("The runners get back.")
        return [caught(fielder)]
    return [caught(fielder), doubled_off(fielder, base)]


def fly(s: Situation, out: Out) -> list[Move]:
    """Each + lets one more base tag up, from third back to first."""
    tagging = (Move(base, base + 1) for base in OCCUPIED[s.bases] if base + len(out.mark) >= HOME)
    return [caught(out.fielder), *tagging]
