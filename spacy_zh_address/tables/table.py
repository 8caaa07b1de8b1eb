"""A table on its way in, whatever file it came from."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import Any, NamedTuple

from .cells import cell_text
from .header import ROWS_SEARCHED, find_column, find_header, widest_row

Row = list[Any]
NumberedRow = tuple[int, Row]  # with the number that an editor shows, for messages


class Layout(NamedTuple):
    """What the user has said about a file."""

    column: str | None = None
    sheet: str | None = None
    has_header: bool = True


@dataclass
class Table:
    header: list[str]
    rows: Iterator[NumberedRow]  # each as wide as the header, and none empty
    column: int  # where the addresses are
    estimated_rows: int | None = None
    notes: list[str] = field(default_factory=list)  # what was left out, for the user to know


def first_rows(rows: Iterable[NumberedRow]) -> tuple[list[NumberedRow], list[list[str]]]:
    """The rows that may hold the header, as they are and as texts."""
    head = list(islice(rows, ROWS_SEARCHED))
    return head, [list(map(cell_text, row)) for _, row in head]


def split_header(rows: Iterator[NumberedRow], layout: Layout, *, width: int = 0, separator: str = "") -> Table:
    """A table from rows that may start with titles, and were split at `separator`. It has at least `width` columns."""
    head, texts = first_rows(rows)
    if not head:
        raise ValueError("The input is empty.")
    if layout.has_header:
        position = find_header(texts, layout.column)
        position = widest_row(texts) if position is None else position
        header = texts[position] + [""] * (width - len(texts[position]))
    else:
        position, header = -1, [str(number + 1) for number in range(max(width, *map(len, texts)))]
    column = find_column(header, layout.column)
    notes = [f"The header is row {head[position][0]}. The rows above it were left out."] * (position > 0)
    rows = chain(head[position + 1 :], rows)
    if separator and len(header) == 1:  # with one column, a separator can only be part of the text
        rows = ((number, [separator.join(row)]) for number, row in rows)
    return Table(header, _fit(rows, len(header)), column, notes=notes)


def is_empty(cells: Sequence[Any]) -> bool:
    return not any(cell_text(cell).strip() for cell in cells)


def _fit(rows: Iterator[NumberedRow], width: int) -> Iterator[NumberedRow]:
    for number, row in rows:
        if len(row) != width:
            if not is_empty(row[width:]):
                raise ValueError(
                    f"Row {number} has {len(row)} cells, but the header has {width}, so its columns may have shifted. "
                    "Put quotes around a cell that holds the separator, or name the extra columns."
                )
            row = row[:width] + [""] * (width - len(row))
        yield number, row
