"""One rating against anything that can be measured."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Executor
from fractions import Fraction
from itertools import islice
from typing import TYPE_CHECKING, Any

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
    column to each of its keys. Fractions stay fractions; `.astype(float)` is ready to plot.
    """
    import pandas as pd

    if not isinstance(card, Document):
        raise InputError(f"{shown(card)} is not a card. Open one with workbench.load.")
    if not callable(measure):
        raise InputError(f"measure: {shown(measure)} is not a function of a card.")
    if not isinstance(values, Iterable):
        raise InputError(f"values: {shown(values)} is not a list of values. Give range(10, 21), say.")
    points = list(islice(values, MOST_POINTS + 1))
    if len(points) > MOST_POINTS:
        raise InputError(f"values: a sweep has at most {MOST_POINTS:,} points.")
    cards = [card.edit({key: value}) for value in points]
    measured = list(executor.map(measure, cards) if executor else map(measure, cards))
    rows = [each if isinstance(each, Mapping) else {"value": each} for each in measured]
    columns = list(dict.fromkeys(name for row in rows for name in row))
    table = [[row.get(name, Fraction(0)) for name in columns] for row in rows]
    return pd.DataFrame(table, columns=columns, index=pd.Index(points, name=key, tupleize_cols=False))
