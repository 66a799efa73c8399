"""A situation that notes which of its parts a rule reads."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import fields
from typing import Any

from workbench.baseball.situation import Situation

#: Told the name of a part, such as "outs" or "calls.tactic", just before it is first read.
Note = Callable[[str], None]


class _Watched(Situation):
    real: Situation
    note: Note


class _Part:
    """Stands aside once it has been read, for the value that it leaves on the instance."""

    def __init__(self, name: str) -> None:
        self._name = name

    def __get__(self, watched: _Watched, owner: object = None) -> Any:
        name = self._name
        value = getattr(watched.real, name)
        if name == "calls" and hasattr(value, "_fields"):
            value = _WatchedCalls(value, watched.note)
        else:
            watched.note(name)
        watched.__dict__[name] = value
        return value


for _field in fields(Situation):
    if _field.name != "rules":
        setattr(_Watched, _field.name, _Part(_field.name))


def watch(real: Situation, note: Note) -> Situation:
    watched = object.__new__(_Watched)
    watched.real, watched.note, watched.rules = real, note, real.rules
    return watched


def forget(watched: Situation, name: str) -> None:
    """Have a part noted again when it is next read."""
    parts, (whole, _, field) = watched.__dict__, name.partition(".")
    if not field:
        parts.pop(whole, None)
    elif whole in parts:
        parts[whole].__dict__.pop(field, None)


class _WatchedCalls:
    def __init__(self, real: Any, note: Note) -> None:
        self._real, self._note = real, note

    def __getattr__(self, name: str) -> Any:
        self._note(f"calls.{name}" if name in self._real._fields else "calls")
        value = self.__dict__[name] = getattr(self._real, name)
        return value

    def _whole(self) -> Any:
        self._note("calls")
        return self._real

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
