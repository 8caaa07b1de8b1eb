"""A column of pandas or Polars as a frame of parsed fields."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import Any

from ..parser import Hint, Parser, default_parser
from .cells import cell_text, read_hints
from .fields import choose_fields, value_getter


def parse_column(
    column: Any,
    *,
    fields: str | Iterable[str] | None = None,
    within: Hint | Iterable[Hint] = None,
    parser: Parser | None = None,
) -> Any:
    """A pandas or Polars Series as a frame of the same library, with the same index or order.

    A null gives a row of nulls, and a repeated text is parsed once. `fields` is a list of names, or "all".
    `within` is one hint, or a column with one for each row.
    """
    library = _library(column)
    if library is None:
        raise TypeError(
            f'Expected a pandas or Polars Series, such as frame["address"], but got {type(column).__name__}. '
            "For a list, use parse_many."
        )
    if library == _library(within) == "pandas" and not column.index.equals(within.index):  # type: ignore[union-attr]
        raise ValueError("`within` must have the same index as the column. Align it first with reindex.")
    names = choose_fields(fields)
    hints = _cells(within) if _library(within) else within
    columns, order = parse_cells(parser or default_parser(), _cells(column), hints, names)
    if library == "pandas":
        import pandas as pd

        # Python's own strings, since Arrow's cannot hold a lone surrogate.
        return pd.DataFrame(dict(zip(names, columns)), dtype="string[python]").take(order).set_axis(column.index)
    import polars as pl

    return pl.DataFrame(dict(zip(names, columns)), schema=dict.fromkeys(names, pl.String))[order]


def parse_cells(
    parser: Parser, cells: Sequence[Any], within: Hint | Iterable[Hint], fields: Sequence[str]
) -> tuple[list[list[str | None]], list[int]]:
    """A list for each field, with a null and then each distinct row's value; and each cell's place in those lists."""
    is_per_row = isinstance(within, Iterable) and not isinstance(within, str)
    hints: Iterable[Any] = repeat(None)
    if is_per_row:
        hints, unknown = read_hints(parser, list(within))  # type: ignore[arg-type]
        if len(hints) != len(cells):
            raise ValueError("`within` must be one hint, or exactly one for each row.")
        if unknown:
            message = f"Hints that name no single division were ignored: {len(unknown):,}, the first at {unknown[0]}."
            warnings.warn(message, stacklevel=3)
    places: dict[tuple[str, Hint], int] = {}
    order = [
        0 if cell is None else places.setdefault((cell_text(cell), hint), len(places) + 1)
        for cell, hint in zip(cells, hints)
    ]
    addresses = parser.parse_many((text for text, _ in places), (hint for _, hint in places) if is_per_row else within)
    values: list[str | None] = [None] * len(fields)
    for row in map(value_getter(fields), addresses):
        values += row
    return [values[index :: len(fields)] for index in range(len(fields))], order


def _library(column: Any) -> str | None:
    """The library whose Series this is. Asking the type imports neither."""
    series = (base.__module__.partition(".")[0] for base in type(column).__mro__ if base.__name__ == "Series")
    return next((name for name in series if name in ("pandas", "polars")), None)


def _cells(column: Any) -> list[Any]:
    """The values as Python's own, with `None` for every kind of null."""
    if _library(column) == "pandas":
        return [None if is_null else cell for cell, is_null in zip(column.tolist(), column.isna().tolist())]
    return (column.fill_nan(None) if column.dtype.is_float() else column).to_list()
