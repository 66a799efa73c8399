"""The exact odds of each part of a step, remembered by what it read of the situation.

A rule is a pure function, so two situations that agree on all that it read have the same odds. That lets
one answer serve many innings, and an edit recompute only the parts that read the edited card.
"""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from operator import attrgetter
from typing import Any, NamedTuple

from workbench.baseball.rules import Rules
from workbench.baseball.situation import Situation
from workbench.chance.exact import tally
from workbench.chance.tally import Tally


class _Watched(Situation):
    """Starts with every slot empty, and notes each as it is first read."""

    __slots__ = ("_read", "_real")

    def __init__(self, real: Situation, read: set[str]) -> None:
        self._real, self._read = real, read
        self.rules = real.rules

    def __getattr__(self, name: str) -> Any:
        value = getattr(self._real, name)
        if name == "calls" and hasattr(value, "_fields"):
            value = _WatchedCalls(value, self._read)
        else:
            self._read.add(name)
        setattr(self, name, value)
        return value


class _WatchedCalls:
    def __init__(self, real: Any, read: set[str]) -> None:
        self._real, self._read = real, read

    def __getattr__(self, name: str) -> Any:
        self._read.add(f"calls.{name}" if name in self._real._fields else "calls")
        value = self.__dict__[name] = getattr(self._real, name)
        return value

    def _whole(self) -> Any:
        self._read.add("calls")
        return self._real

    def __iter__(self) -> Iterator[Any]:
        yield from self._whole()

    def __getitem__(self, index: Any) -> Any:
        return self._whole()[index]

    def __hash__(self) -> int:
        return hash(self._whole())

    def __eq__(self, other: object) -> bool:
        return bool(self._whole() == other)


class Known(NamedTuple):
    tally: Tally[Any]
    reads: frozenset[str]
    #: What a solver has made of the tally, to be kept for as long as the tally is.
    derived: dict[Hashable, Any]


Getter = Callable[[Situation], Hashable]


@lru_cache(maxsize=4096)
def _getter(reads: frozenset[str]) -> Getter:
    return attrgetter(*sorted(reads)) if reads else lambda situation: None


class Memo:
    """One part of a step. When it is full it forgets the half that has gone longest unused."""

    def __init__(self, rule: Callable[..., Hashable], size: int) -> None:
        self._rule, self._size = rule, size
        self._getters: dict[tuple[Hashable, ...], tuple[Getter, ...]] = {}
        self._new: dict[Hashable, Known] = {}
        self._old: dict[Hashable, Known] = {}

    def __call__(self, situation: Situation, *args: Hashable) -> Known:
        getters, new = self._getters.get(args, ()), self._new
        keys = []
        for getter in getters:
            try:
                key = (getter, args, getter(situation))
            except AttributeError:  # The calls here are of another kind.
                continue
            if known := new.get(key):
                return known
            keys.append(key)
        for key in keys if self._old else ():
            if known := self._old.get(key):
                return self._keep(key, known)
        read: set[str] = set()
        odds = tally(self._rule, _Watched(situation, read), *args)
        reads = frozenset(read)
        getter = _getter(reads)
        if getter not in getters:
            if len(self._getters) > self._size:
                self._getters = {}
            self._getters[args] = (getter, *getters)
        return self._keep((getter, args, getter(situation)), Known(odds, reads, {}))

    def _keep(self, key: Hashable, known: Known) -> Known:
        if len(self._new) >= self._size:
            self._old, self._new = self._new, {}
        self._new[key] = known
        return known


class Parts(NamedTuple):
    opening: Memo
    call: Memo
    pitch: Memo
    field: Memo


@lru_cache(maxsize=8)
def parts_of(rules: Rules) -> Parts:
    system = rules.system
    return Parts(
        Memo(system.opening_count, 64), Memo(system.call, 6000), Memo(system.pitch, 1000), Memo(system.field, 30000)
    )
