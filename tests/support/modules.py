"""A module's play with scripted dice, in a host that gives only outcomes and cards that carry their own ratings."""

import workbench as wb
from workbench.baseball import modules
from workbench.baseball.diamond import POSITIONS
from workbench.baseball.play import Play, settle
from workbench.baseball.situation import Orders
from workbench.chance import ScriptedDice
from workbench.odds.scene import scene


class Bare(wb.System):
    """`batting` holds each outcome's weight."""

    name = "bare_host"

    def pitch(self, dice, s):
        return dice.choose(s.batter.batting, "the result")

    def sample_teams(self):
        return team("Ants"), team("Bees")


wb.register_system(Bare)
WEIGHTS = {"out": 50, "K": 18, "BB": 9, "1B": 16, "2B": 5, "HR": 2}


def player(name="Player", **tables):
    return wb.card(Bare.name, name, **{"batting": WEIGHTS, "pitching": {}, **tables})


def team(name, **tables):
    return wb.team(name, [player(f"{name} {at}", **tables) for at in range(9)], player(**tables))


def situation(module, bases, outs, usual, *, stance=None, orders=None, options=None, **ratings):
    """Everyone has the `usual` table, but for `ratings` given by position, or by r0 (the batter) to r3."""

    def card(key):
        return player(**{module: usual | ratings.get(key, {})})

    rules = wb.rules(Bare.name, **dict.fromkeys(modules.MODULES[module].parts, module), **(options or {}))
    runners = {int(mark): card(f"r{mark}") for mark in bases if mark != "-"}
    defense = {position: card(position) for position in POSITIONS[1:]}
    made = scene(card("r0"), card("P"), rules, bases=bases, outs=outs, runners=runners, defense=defense)
    made.calls = modules.Calls(stance or modules.Stance(held=True))
    made.managers = (Orders(tuple((orders or {}).items())),) * 2
    return made


def shorthand(play, s):
    """Such as "2-H 1x3(85) B-1 E8": the moves that stand, as on a scoresheet."""

    def written(move):
        runner, to = "B123"[move.runner], " 123H"[move.to]
        error = f"(E{move.error_by})" if move.error_by else ""
        return f"{runner}x{to}({move.out_by})" if move.out_by else f"{runner}-{to}{error}"

    return " ".join(map(written, settle(play, s.bases, s.outs).moves))


def played(s, faces, *ball, **more):
    """The ball's moves, once exactly these faces have been thrown."""
    dice = ScriptedDice(faces, explaining=True)
    play = modules.run(dice, s, modules.Ball(*ball, **more))
    assert dice.remaining() == []
    return shorthand(play, s)


def stolen(s, faces, *runners):
    dice = ScriptedDice(faces, explaining=True)
    moves = s.rules.stealing.steal(dice, s, runners, ())
    assert dice.remaining() == []
    return shorthand(Play("", tuple(moves)), s)
