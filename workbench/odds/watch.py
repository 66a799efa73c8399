"""A situation that notes which of its parts a rule reads."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import Any

from workbench.baseball.situation import Situation

#: Told the name of a part, such as "outs" or "calls.tactic", just before it is first read.
Note = Callable[[str], None]
#: The parts whose fields are worth telling apart before the pitch, and once the ball is in the field.
CALLS = frozenset({"calls"})
BY_FIELD = CALLS | frozenset({"at_plate", "on_first", "on_second", "on_third"})


@lru_cache(maxsize=256)
def getter(name: str) -> Callable[[Situation], Hashable]:
    """What fetches a part. A field that the part lacks, as where a base is empty, has a value like no other."""
    fetch = attrgetter(name)

    def fetched(situation: Situation) -> Hashable:
        try:
            value: Hashable = fetch(situation)
        except AttributeError:
            return AttributeError
        return value

    return fetched


class _Watched(Situation):
    real: Situation
    note: Note
    by_field: frozenset[str]


class _Part:
    """Stands aside once it has been read, for the value that it leaves on the instance."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, watched: _Watched, owner: object = None) -> Any:
        name = self._name
        value = getattr(watched.real, name)
        if name in watched.by_field and hasattr(value, "_fields"):
            value = _watcher(name, value._fields)(value, watched.note)
        else:
            watched.note(name)
        watched.__dict__[name] = value
        return value


for _field in fields(Situation):
    if _field.name != "rules":
        setattr(_Watched, _field.name, _Part(_field.name))


def watch(real: Situation, note: Note, by_field: frozenset[str] = CALLS) -> Situation:
    """Of the parts in `by_field`, those that are named tuples have each field noted by itself."""
    watched = object.__new__(_Watched)
    watched.real, watched.note, watched.rules, watched.by_field = real, note, real.rules, by_field
    return watched


def forget(watched: Situation, name: str) -> None:
    """Have a part noted again when it is next read."""
    parts, (whole, _, field) = watched.__dict__, name.partition(".")
    if not field:
        parts.pop(whole, None)
    elif whole in parts:
        parts[whole].__dict__.pop(field, None)


class _Field:
    def __init__(self, part: str, name: str) -> None:
        self._name, self._noted = name, f"{part}.{name}"

    def __get__(self, watched: _WatchedTuple, owner: object = None) -> Any:
        watched._note(self._noted)
        value = watched.__dict__[self._name] = getattr(watched._real, self._name)
        return value


@lru_cache(maxsize=64)
def _watcher(part: str, names: tuple[str, ...]) -> type[_WatchedTuple]:
    return type("Watched", (_WatchedTuple,), {"_part": part, **{name: _Field(part, name) for name in names}})


class _WatchedTuple:
    _part: str

    def __init__(self, real: Any, note: Note) -> None:
        self._real, self._note = real, note

    def __getattr__(self, name: str) -> Any:
        return getattr(self._whole(), name)

    @property  # type: ignore[misc]
    def __class__(self) -> type:
        return type(self._whole())

    def _whole(self) -> Any:
        self._note(self._part)
        return self._real

    def __repr__(self) -> str:
        return repr(self._whole())

    def __lt__(self, other: Any) -> Any:
        return self._whole() < other

    def __gt__(self, other: Any) -> Any:
        return self._whole() > other

    def __iter__(self) -> Iterator[Any]:
        yield from self._whole()

    def __len__(self) -> int:
        return len(self._whole())

    def __getitem__(self, index: Any) -> Any:
        return self._whole()[index]

    def __hash__(self) -> int:
        return hash(self._whole())

    def __eq__(self, other: object) -> bool:
        return bool(self._whole() == other)
