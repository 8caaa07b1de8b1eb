"""Tables for people to read."""

import re
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

from ..display import describe_divisions
from ..tables.cells import cell_text
from ..tables.table import Row
from ..tables.writing import Writer

if TYPE_CHECKING:
    from ..address import Address

_WIDEST_PADDING = 60  # one long cell must not push every row apart
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")
_DETAILS = (
    "province",
    "city",
    "district",
    "town",
    "code",
    "status",
    "rest",
    "name",
    "phone",
    "postcode",
    "idcard",
    "note",
)


def printable(text: str) -> str:
    """With escapes for whatever would steer the terminal, or its encoding lacks."""
    escaped = _CONTROL.sub(lambda match: ascii(match[0])[1:-1], text)
    return escaped.encode(sys.stdout.encoding, "backslashreplace").decode(sys.stdout.encoding)


def format_table(rows: Iterable[Sequence[Any]]) -> str:
    """Columns that line up, although a Chinese character is two columns wide."""
    texts = [[printable(cell_text(cell)) for cell in row] for row in rows]
    widths = [min(max(map(_width, column)), _WIDEST_PADDING) for column in zip(*texts)]
    padded = ([text + " " * (width - _width(text)) for text, width in zip(row, widths)] for row in texts)
    return "".join("  ".join(row).rstrip() + "\n" for row in padded)


def _width(text: str) -> int:
    return sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in text if not unicodedata.combining(c))


class TableWriter(Writer):
    """A row for each address. Each batch has its own header and widths."""

    def encode(self, rows: list[Row], addresses: list["Address"]) -> str:
        return format_table(chain([self.header], self.joined(rows, addresses)))

    def write(self, stream: BinaryIO, batches: Iterable[str]) -> None:
        sys.stdout.writelines(batches)


class DetailWriter(TableWriter):
    """For each address, its elements and then its fields."""

    def encode(self, rows: list[Row], addresses: list["Address"]) -> str:
        return "\n".join(map(_details, addresses))


def _details(address: "Address") -> str:
    rows = [("text", address.text), ("elements", "  ".join(f"{one.label}={one.text}" for one in address.elements))]
    rows += [(name, getattr(address, name)) for name in _DETAILS]
    if address.candidates:
        rows.append(("candidates", describe_divisions(address)))
    return format_table(row for row in rows if row[1])
