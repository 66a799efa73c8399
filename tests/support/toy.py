"""Small rule systems whose odds can be worked by hand."""

from typing import NamedTuple

import workbench as wb
from workbench.baseball.diamond import Count
from workbench.baseball.play import STRIKEOUT, Move, Play, advance, plain_play, walk
from workbench.baseball.situation import OFFENSE, Topic
from workbench.chance import D6

STEAL = Topic("steal", OFFENSE, "Steal?", {"stay": "Stay", "go": "Go"})


class Toy(wb.System):
    """`batting` holds each result's weight, and the pitcher's `stuff` adds to the weight of an out."""

    name = "toy"

    def pitch(self, dice, s):
        weights = dict(s.batter.batting)
        weights["out"] = weights.get("out", 0) + s.pitcher.pitching.get("stuff", 0)
        return dice.choose(weights, "the result")

    def field(self, dice, s, result):
        if result == "wild":
            dice.stand_in("wild pitches")
            return Play("", advance(s.bases, 1, "wild_pitch"))
        if result == "picked":
            lead = advance(s.bases, 1)[:1]
            return Play("", tuple(Move(move.runner, move.runner, "13", "pickoff") for move in lead))
        if result == "dash":
            # A single on which a runner on third scores, and a lone one on first does if he is fast enough.
            if s.bases != "1--":
                return plain_play("1B", s.bases)
            safe = dice.roll(D6, "the dash").at_most(s.on_first.get("speed", 0) + s.fielders[8].get("slow", 0))
            return Play("1B", (Move(1, 4, "" if safe else "82"), Move(0, 1)))
        return plain_play(result, s.bases)


class Calls(NamedTuple):
    steal: bool = False


class CountedToy(Toy):
    """The same with balls, strikes and fouls, and a runner on first who may steal on them."""

    name = "counted_toy"
    has_count = True
    topics = (STEAL,)

    def opening_count(self, dice, s):
        return Count(2, 1) if dice.roll(D6, "the count").at_most(s.pitcher.pitching.get("deep", 0)) else Count(0, 0)

    def call(self, dice, s):
        if s.bases != "1--":
            return Calls()
        usual = {"stay": 2, "go": 1} if s.on_first.get("speed", 0) > 3 else "stay"
        return Calls(s.ask(dice, STEAL, ("stay", "go"), usual) == "go")

    def pitch(self, dice, s):
        result = super().pitch(dice, s)
        return s.count.decides(result) or result

    def code_of(self, result):
        return result

    def field(self, dice, s, result):
        if result == "K":
            return Play("K", (STRIKEOUT,))
        if result == "BB":
            return Play("BB", walk(s.bases))
        if result not in ("ball", "strike", "foul"):
            return super().field(dice, s, result)
        if result == "foul" or not s.calls.steal:
            return Play("", pitch=result)
        safe = dice.roll(D6, "the steal").at_most(s.on_first["speed"])
        return Play("", (Move(1, 2, "" if safe else "26", "steal"),), pitch=result)


wb.register_system(Toy)
wb.register_system(CountedToy)


def batter(weights, speed=0, system="toy", name="Batter"):
    return wb.card(system, name, batting=weights, running={"speed": speed})


def pitcher(system="toy", **ratings):
    return wb.card(system, "Pitcher", pitching={"stuff": 0, **ratings}, batting={"out": 1})


def team(*weights, speeds=(0,), system="toy", name="Toys", **pitching):
    """The weights and the speeds are repeated down the order."""
    lineup = [batter(weights[at % len(weights)], speeds[at % len(speeds)], system, f"{name} {at}") for at in range(9)]
    return wb.team(name, lineup, pitcher(system, **pitching))


def lively_teams(system="toy"):
    """Two unlike teams to whom everything happens, now and then."""
    more = {"ball": 5, "strike": 4, "foul": 2} if system == "counted_toy" else {}
    kinds = [
        {"out": 20, "dash": 4, "HR": 1, "wild": 1, "picked": 1, **more},
        {"out": 17, "2B": 2, "BB": 2, "picked": 2, "dash": 1, **more},
        {"K": 22, "HR": 2, "3B": 1, "wild": 2, **more},
    ]
    return (
        team(*kinds, speeds=(6, 1, 4, 0, 2), system=system, name="Ants", deep=2),
        team(*kinds[::-1], kinds[1], speeds=(0, 5), system=system, name="Bees", stuff=2),
    )
