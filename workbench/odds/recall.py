"""The odds of a rule within `field`, kept by its arguments and by what it read of the situation."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple

from workbench.baseball.situation import Situation
from workbench.chance.onward import as_step
from workbench.chance.replay import ExactDice
from workbench.odds.watch import BY_FIELD, getter, watch


class _Branch(NamedTuple):
    #: The part that is read next, and what follows for each of its values. A leaf has only a `step`.
    name: str
    onward: dict[Hashable, _Branch]
    step: Hashable = None


class Recall:
    """Serves `onward.remembered`."""

    def __init__(self) -> None:
        self._roots: dict[Hashable, _Branch] = {}
        self.size = 0

    def dice(self) -> ExactDice:
        dice = ExactDice()
        dice.recall = self._find
        return dice

    def _find(self, rule: Callable[..., Hashable], watched: Any, args: tuple[Hashable, ...]) -> Hashable:
        """Going down the tree reads just what the rule would, so whoever watches the situation misses nothing."""
        while True:
            found = self._roots.get((rule, args))
            while found and found.name:
                found = found.onward.get(getter(found.name)(watched))
            if found:
                return found.step
            self._solve(rule, watched.real, args)

    def _solve(self, rule: Callable[..., Hashable], s: Situation, args: tuple[Hashable, ...]) -> None:
        read: dict[str, None] = {}
        step = as_step(self.dice().tally(rule, (watch(s, read.setdefault, BY_FIELD), *args)))
        self.size += 1
        branches = self._roots
        key: Hashable = (rule, args)
        while True:
            found = branches.get(key)
            if found is None:
                found = branches.setdefault(key, _Branch(next(iter(read)), {}) if read else _Branch("", {}, step))
            if not found.name:
                return
            read.pop(found.name, None)
            branches, key = found.onward, getter(found.name)(s)
