"""A system small enough for every plan to be tried, and a solver for it that shares nothing with the package."""

from itertools import product

import numpy as np

import workbench as wb
from workbench.baseball.play import Move, Play, plain_play
from workbench.baseball.situation import DEFENSE, OFFENSE, Topic
from workbench.chance import D6, D20
from workbench.chance.onward import once

TACTIC = Topic("tactic", OFFENSE, "Steal?", {"swing": "Swing", "steal": "Steal"})
SEND = Topic("send", OFFENSE, "Send him?", {"hold": "Hold", "send": "Send"})
PITCH = Topic("pitch", DEFENSE, "Walk him?", {"pitch": "Pitch", "walk": "Walk"})


class SmallBall(wb.System):
    """A lone runner on first may steal. With a lone one on second, he may be sent home, or the batter walked."""

    name = "small_ball"
    topics = (TACTIC, SEND, PITCH)

    def call(self, dice, s):
        if s.bases == "1--":
            return s.ask(dice, TACTIC, ("swing", "steal"), {"swing": 3, "steal": 1})
        return s.ask(dice, PITCH, ("pitch", "walk"), {"pitch": 1, "walk": 1}) if s.bases == "-2-" else "swing"

    def pitch(self, dice, s):
        return {"steal": "steal", "walk": "BB"}.get(s.calls) or dice.choose(s.batter.batting, "the swing")

    def field(self, dice, s, result):
        if result == "steal":
            safe = dice.roll(D20, "the steal").at_most(s.on_first["steal"])
            return Play("", (Move(1, 2, "" if safe else "26", "steal"),))
        if result == "1B" and s.bases == "-2-" and once(dice, self.sent, s):
            safe = dice.roll(D6, "the dash").at_most(s.on_second["dash"])
            return Play("1B", (Move(2, 4, "" if safe else "82"), Move(0, 1)))
        return plain_play(result, s.bases)

    def sent(self, dice, s):
        return s.ask(dice, SEND, ("hold", "send"), "hold", 2, s.on_second["dash"] / 6) == "send"


wb.register_system(SmallBall)


def card(weights, steal, dash, name="Batter"):
    return wb.card("small_ball", name, batting=weights, running={"steal": steal, "dash": dash})


def team(*lineup):
    """The cards are repeated down the order."""
    return wb.team("Smalls", [lineup[at % len(lineup)] for at in range(9)], wb.card("small_ball", "P", pitching={}))


#: Outs, and the runners as bits: 1 is first base.
STATES = list(product(range(3), range(8)))


def ways(weights, steal, dash, outs, on, steals, sends, walks):
    """Each chance, with the outs, runners and runs that follow. The last three arguments are chances too."""
    runs, swings = steals * (on == 1), 1 - steals * (on == 1) - walks * (on == 2)
    yield from [(runs * steal / 20, outs, 2, 0), (runs * (1 - steal / 20), outs + 1, 0, 0)]
    yield walks * (on == 2), outs, 3, 0
    out, single, homer = (swings * weights[name] / sum(weights.values()) for name in ("out", "1B", "HR"))
    yield from [(out, outs + 1, on, 0), (homer, outs, 0, on.bit_count() + 1)]
    sent = sends * (on == 2)
    yield single * (1 - sent), outs, (on << 1 | 1) & 7, on >> 2
    yield from [(single * sent * dash / 6, outs, 1, 1), (single * sent * (1 - dash / 6), outs + 1, 1, 0)]


def values(ratings, steals=(0.25,) * 3, sends=(0,) * 3, walks=(0.5,) * 3, fewer=None):
    """For nine like batters: the runs to come, or given the values of needing `fewer` runs, the chance of one more."""
    steps, gains = np.zeros((24, 24)), np.zeros(24)
    for at, (outs, on) in enumerate(STATES):
        for chance, after, bases, runs in ways(*ratings, outs, on, steals[outs], sends[outs], walks[outs]):
            if fewer is not None and runs:
                gains[at] += chance * (1 if runs > len(fewer) else fewer[-runs][8 * after + bases])
                continue
            gains[at] += chance * runs
            if after < 3:
                steps[at, 8 * after + bases] += chance
    return np.linalg.solve(np.eye(24) - steps, gains)
