"""Walks every step of a half inning once, down every answer, and lists what it finds.

A *node* is a state and a count. A *pick* is a node and a set of calls. A *ball* is a state and what can become of a
result there, which is one or more forks.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from workbench.baseball.modules import Calls
from workbench.baseball.situation import Situation
from workbench.chance.onward import first_part
from workbench.odds.fielding import effects
from workbench.odds.memo import Known, Memo, parts_of
from workbench.odds.progress import progress_bar
from workbench.odds.scene import opening
from workbench.odds.sheets import PLAYERS, RUNNERS, Results
from workbench.odds.states import Floats, Ints, Numbering
from workbench.odds.turn import BY_STATE
from workbench.odds.watch import BY_FIELD
from workbench.strategy.board import Board
from workbench.strategy.forks import Explorer, Fork, forks, one_fork


@lru_cache(maxsize=4096)
def _is_personal(reads: frozenset[str]) -> bool:
    return any(name.partition(".")[0] in PLAYERS | RUNNERS for name in reads)


class Pitch(NamedTuple):
    results: Ints
    chances: Floats
    kinds: frozenset[int]


#: What follows a steal that comes before the pitch. Result 0 is None.
_NO_PITCH = Pitch(np.zeros(1, dtype=int), np.ones(1), frozenset({0}))


class Field(NamedTuple):
    """For one state and one set of calls: the results that can come, and the number of each one's tree."""

    state: int
    calls: Hashable
    results: list[int]
    trees: list[int]


class Survey:
    def __init__(self, board: Board, weighed: Mapping[str, tuple[str, ...]], progress: bool) -> None:
        rules, explorer = board.rules, Explorer(weighed, board.rules.manager)
        self._call = Memo(explorer.following(rules.system.call), 20_000)
        self._field = Memo(explorer.following(first_part(rules.move_runners)), 200_000, BY_FIELD)
        self._ball = Results(rules).ball
        self._pitch = parts_of(rules).pitch
        self._shared: dict[Hashable, dict[int, int]] = {}
        self._pitches: dict[Hashable, Pitch] = {}
        self.calls: Numbering[Hashable] = Numbering()
        self.results: Numbering[Hashable] = Numbering()
        self.results(None)
        #: A tree is the forks of a ball in the field. Their outcomes are the numbers of effects.
        self.trees: Numbering[tuple[Fork, ...]] = Numbering()
        #: The forks before the pitch, whose outcomes are the numbers of calls; and the one that each node has.
        self.dugouts: Numbering[Fork] = Numbering()
        self.node_dugouts: list[int] = []
        #: For each pick: its node, its calls, its field and its pitch.
        self.picks: list[tuple[int, int, int, Pitch]] = []
        self.fields: list[Field] = []
        self.openings = np.zeros((len(board.states), len(board.counts)))
        with progress_bar(len(board.states), "states", progress) as bar:
            for number, state in enumerate(board.states):
                for count, chance in opening(board.situation(state, rules.manager)).chances().items():
                    self.openings[number, board.counts.index(count)] = chance
                self._walk(number, board.situation(state, explorer), board.counts)
                bar.update()
        # The walks take far more memory than what was found in them.
        del self._call, self._field, self._shared

    def _walk(self, state: int, s: Situation, counts: Sequence[Any]) -> None:
        needs: dict[int, tuple[int, set[frozenset[int]]]] = {}
        for count in counts:
            s.count, s.calls = count, None
            dugout, offered = self._dugout(self._call(s))
            for calls in offered:
                pitch = self._pitches.get((s.place, count, calls)) or self._read_pitch(s, calls)
                field, needed = needs.get(calls) or needs.setdefault(calls, (len(self.fields) + len(needs), set()))
                needed.add(pitch.kinds)
                self.picks.append((len(self.node_dugouts), calls, field, pitch))
            self.node_dugouts.append(dugout)
        s.count = None
        for calls, (_, needed) in needs.items():
            s.calls = self.calls.things[calls]
            results = sorted(frozenset().union(*needed))
            shared = self._shared.setdefault((s.outs, s.bases, calls), {})
            trees = [shared[each] if each in shared else self._tree(s, each, shared) for each in results]
            self.fields.append(Field(state, s.calls, results, trees))

    def _dugout(self, known: Known) -> tuple[int, list[int]]:
        found: tuple[int, list[int]] | None = known.derived.get(self)
        if found is None:
            fork = one_fork(known.tally, lambda calls: [(self.calls(calls), 1.0)])
            offered = sorted({calls for way in fork.ways for calls, _ in way.chances})
            found = known.derived[self] = self.dugouts(fork), offered
        return found

    def _read_pitch(self, s: Situation, calls: int) -> Pitch:
        s.calls = self.calls.things[calls]
        if type(s.calls) is Calls and s.calls.stealer:
            return _NO_PITCH
        known = self._pitch(s)
        ways, total = known.tally
        results = [self.results(result) for result, _, _ in ways]
        pitch = Pitch(np.array(results), np.array([weight / total for _, _, weight in ways]), frozenset(results))
        if BY_STATE.isdisjoint(known.reads):
            self._pitches[s.place, s.count, calls] = pitch
        return pitch

    def _tree(self, s: Situation, result: int, shared: dict[int, int]) -> int:
        bases, outs = s.bases, s.outs
        tally, reads, derived = self._field(s, self._ball(self.results.things[result]) if result else None)
        tree: int | None = derived.get((bases, outs))
        if tree is None:
            tree = derived[bases, outs] = self.trees(forks(tally, lambda end: effects(end, bases, outs)))
        if not _is_personal(reads):
            shared[result] = tree
        return tree
