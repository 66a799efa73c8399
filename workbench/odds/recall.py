"""The odds of a rule within `field`, kept by its arguments and by what it read of the situation."""

from __future__ import annotations

from collections.abc import Callable, Hashable
from typing import Any

from workbench.baseball.situation import Situation
from workbench.chance.replay import ExactDice
from workbench.chance.tally import Tally
from workbench.odds.watch import BY_FIELD, getter, watch


class Recall:
    """Serves `onward.remembered`. A branch of its tree is a part's name, and what follows for each of its values."""

    def __init__(self) -> None:
        self._roots: dict[Hashable, Any] = {}
        self.size = 0

    def dice(self) -> ExactDice:
        dice = ExactDice()
        dice.recall = self._odds
        return dice

    def _odds(self, rule: Callable[..., Hashable], watched: Any, args: tuple[Hashable, ...]) -> Tally[Any]:
        """Going down the tree reads just what the rule would, so whoever watches the situation misses nothing."""
        while True:
            found = self._roots.get((rule, args))
            while type(found) is tuple:
                found = found[1].get(getter(found[0])(watched))
            if found is not None:
                odds: Tally[Any] = found
                return odds
            self._solve(rule, watched.real, args)

    def _solve(self, rule: Callable[..., Hashable], s: Situation, args: tuple[Hashable, ...]) -> None:
        read: dict[str, None] = {}
        odds = self.dice().tally(rule, (watch(s, read.setdefault, BY_FIELD), *args))
        branches = self._roots
        key: Hashable = (rule, args)
        # The tree's own order comes first, since equal arguments to a cached stage may be read in another.
        while True:
            found = branches.get(key)
            if found is None and read:
                found = branches.setdefault(key, (next(iter(read)), {}))
            if type(found) is not tuple:
                break
            name, branches = found
            read.pop(name, None)
            key = getter(name)(s)
        branches.setdefault(key, odds)
        self.size += 1
