"""The shapes that this game's charts are made of."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

from workbench.baseball.diamond import POSITIONS
from workbench.errors import InputError, one_of, shown, whole
from workbench.files.tables import Checked, Fault, named, under

T = TypeVar("T")
Check = Callable[[Any], T]


def number(low: int, high: int) -> Check[int]:
    return lambda value: whole("", value, low, high)


def word(*allowed: str) -> Check[str]:
    return lambda value: one_of("", value, allowed)


def position(*allowed: str) -> Check[int]:
    """A position's name, as its number."""
    return lambda value: POSITIONS.index(one_of("", value, allowed or POSITIONS)) + 1


def entries(check: Check[T], size: int) -> Check[tuple[T, ...]]:
    """A list with an entry for each face of a die. One value stands for them all."""

    def read(given: object) -> tuple[T, ...]:
        if not isinstance(given, list | tuple):
            return (check(given),) * size
        if len(given) != size:
            raise InputError(f"{shown(given)} has {len(given)} entries. Give {size}, or one value for them all.")
        found = []
        for face, value in enumerate(given, 1):
            with under(face):
                found.append(check(value))
        return tuple(found)

    return read


def table(checks: Mapping[str, Check[T]]) -> Check[dict[str, T]]:
    """A table with exactly these keys."""

    def read(given: object) -> dict[str, T]:
        present, found = named(given, list(checks)), {}
        for name, check in checks.items():
            if name not in present:
                raise Fault(name, "is missing.")
            with under(name):
                found[name] = check(present[name])
        return found

    return read


def rows(make: Callable[..., T], checks: Mapping[str, Check[Any]], size: int = 20) -> Check[tuple[T, ...]]:
    """A table of columns, as one row for each face."""
    columns = table({name: entries(check, size) for name, check in checks.items()})
    return lambda given: tuple(
        make(**dict(zip(checks, row, strict=True))) for row in zip(*columns(given).values(), strict=True)
    )


def column(check: Check[Any], size: int = 20) -> Checked:
    return Checked(entries(check, size))


def each(names: Sequence[str], check: Check[Any]) -> Checked:
    return Checked(table(dict.fromkeys(names, check)))
