"""One rating against anything that can be measured."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from itertools import islice
from math import nan
from numbers import Real
from typing import TYPE_CHECKING, Any

from workbench.chance import Distribution
from workbench.errors import InputError, shown
from workbench.files.document import Document

if TYPE_CHECKING:
    import pandas as pd

MOST_POINTS = 10_000


def sweep(
    card: Document, key: str, values: Iterable[Any], measure: Callable[[Any], Any], *, executor: Executor | None = None
) -> pd.DataFrame:
    """One row for each value of the rating at `key`, which is the index.

    `measure(card)` gives a number, for the column "value", or a mapping such as a `Distribution`, for one
    column to each of its keys. Fractions stay fractions, and are printed and plotted as decimals.
    """
    import pandas as pd

    from workbench.odds.exact_table import ExactTable

    if not isinstance(card, Document):
        raise InputError(f"{shown(card)} is not a card. Open one with workbench.load.")
    if not callable(measure):
        raise InputError(f"measure: {shown(measure)} is not a function of a card.")
    if not isinstance(key, str):
        raise InputError(f'key: {shown(key)} is not a key. Give "running.run", say.')
    if not isinstance(values, Iterable) or isinstance(values, str):
        raise InputError(f"values: {shown(values)} is not a list of values. Give range(10, 21), say.")
    if executor is not None and not callable(getattr(executor, "map", None)):
        raise InputError(f"executor: {shown(executor)} is not a concurrent.futures executor.")
    points = list(islice(values, MOST_POINTS + 1))
    if len(points) > MOST_POINTS:
        raise InputError(f"values: a sweep has at most {MOST_POINTS:,} points.")
    cards = [card.edit({key: value}) for value in points]
    measured = list(executor.map(measure, cards) if executor else map(measure, cards))
    rows = [_row(each) for each in measured]
    columns = _columns(rows)
    table = [[row.get(name, none) for name in columns] for row, none in zip(rows, map(_no_chance, rows), strict=True)]
    return ExactTable(table, columns=columns, index=pd.Index(points, name=key, tupleize_cols=False))


def _row(measured: Any) -> Mapping[Any, Any]:
    import pandas as pd

    if measured is None:
        raise InputError("measure: it returned None. Return a number, or a mapping such as a Distribution.")
    if isinstance(measured, pd.Series):
        return dict(measured.items())
    if isinstance(measured, tuple | list):
        return dict(zip(getattr(measured, "_fields", range(len(measured))), measured, strict=True))
    return measured if isinstance(measured, Mapping) else {"value": measured}


def _columns(rows: list[Mapping[Any, Any]]) -> list[Any]:
    """Every key of any row, in the order that a distribution would show them."""
    found = dict.fromkeys(name for row in rows for name in row)
    if all(isinstance(name, Real) for name in found):
        return sorted(found)
    shown_first = rows[0].outcomes if isinstance(rows[0], Distribution) else ()
    return list(dict.fromkeys([*(name for name in shown_first if name in found), *found]))


def _no_chance(row: Mapping[Any, Any]) -> Any:
    """What a row holds under a key that only other rows have."""
    if not isinstance(row, Distribution):
        return nan
    return Fraction(0) if row.is_fraction else 0.0
