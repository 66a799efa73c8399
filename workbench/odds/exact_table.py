"""A pandas table that keeps its fractions, and still plots and prints as decimals."""

from __future__ import annotations

from fractions import Fraction
from typing import Any

import pandas as pd


def _decimal(value: object) -> Any:
    return float(value) if isinstance(value, Fraction) else value


class _AsDecimals:
    def _decimals(self) -> Any:
        table: Any = self
        return (pd.DataFrame(table) if table.ndim == 2 else pd.Series(table)).map(_decimal)

    @property
    def plot(self) -> Any:
        return self._decimals().plot

    def round(self, *args: Any, **named: Any) -> Any:
        return self._decimals().round(*args, **named)

    def describe(self, *args: Any, **named: Any) -> Any:
        return self._decimals().describe(*args, **named)

    def to_csv(self, *args: Any, **named: Any) -> Any:
        # A spreadsheet would take 1/3 for a date.
        return self._decimals().to_csv(*args, **named)

    def __repr__(self) -> str:
        return repr(self._decimals())

    @property
    def _constructor(self) -> Any:
        return type(self)


class ExactColumn(_AsDecimals, pd.Series):  # type: ignore[misc]
    @property
    def _constructor_expanddim(self) -> Any:
        return ExactTable


class ExactTable(_AsDecimals, pd.DataFrame):  # type: ignore[misc]
    _constructor_sliced = ExactColumn

    def _repr_html_(self) -> Any:
        return self._decimals()._repr_html_()
