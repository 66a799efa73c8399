"""A second way to the odds of a game: push probability through `State.after_play`, one step at a time.

It shares the rules of baseball with the engine and none of its solvers, caches or numbering.
"""

from collections import defaultdict
from functools import cache

from workbench.baseball.start import starting_state
from workbench.baseball.step import play_out
from workbench.baseball.walk_off import cut_short
from workbench.chance import exact
from workbench.odds.fixture import Fixture


class Brute:
    """Its states leave out the sides, which are slow to hash. The lineups repeat every `period` batters."""

    def __init__(self, away, home, rules, number=float, period=9):
        self.fixture = Fixture.of(away, home, rules.solvable)
        self.rules, self._number, self._period = self.fixture.rules, number, period
        self._plays, self.steps = cache(self._plays), cache(self.steps)

    def start(self, **situation):
        return starting_state(self.fixture.sides, self.rules, situation)._replace(sides=None)

    def whole(self, state):
        return state._replace(sides=self.fixture.sides)

    def _plays(self, state):
        state = self.whole(state)
        odds = exact(lambda dice: play_out(dice, state.situation(self.rules, self.fixture.park, (None, None))))
        return [(count, play, self._number(chance)) for (count, _, play), chance in odds.items()]

    def steps(self, state):
        ending, period, whole, onward = self.rules.ending, self._period, self.whole(state), defaultdict(int)
        needed, due = state.runs_to_win(ending), (state.due[state.half],) * 2
        for count, play, chance in self._plays(state._replace(inning=1, score=(0, 0), due=due)):
            play = cut_short(play, state.bases, state.outs, needed) if needed else play
            after = whole.after_play(play, count, ending)
            after = after._replace(
                sides=None,
                turns=(0, 0),
                tick=0,
                inning=min(after.inning, ending.innings + 1),
                due=tuple(due % period for due in after.due),
                runners=tuple(slot and slot % period for slot in after.runners),
            )
            onward[after] += chance
        return onward

    def run(self, state, stop=lambda state: state.over, least=1e-10):
        """The chance of each state that it stops in, and the chance lost in states less likely than `least`."""
        # States wait in the order of play, so that paths meet before any is judged too unlikely.
        waiting, stopped, lost = {(0,): {state: 1}}, defaultdict(int), 0
        while waiting:
            halves, *_ = first = min(waiting)
            for state, mass in waiting.pop(first).items():
                if mass < least:
                    lost += mass
                    continue
                for after, chance in self.steps(state).items():
                    if stop(after):
                        stopped[after] += mass * chance
                        continue
                    progress = (after.outs, sum(after.score), -after.bases.count("-"), sum(after.count or [-1]))
                    queue = waiting.setdefault((halves + (after.half != state.half), *progress), {})
                    queue[after] = queue.get(after, 0) + mass * chance
        return stopped, lost
