"""Writing the user's rows with our columns after them."""

import csv
import io
import json
import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, Any, BinaryIO

from ..display import PAGE_END, PAGE_START, figures
from .cells import Formatted, cell_text
from .fields import added_names, value_getter
from .header import unique_names
from .reading import JsonRow
from .table import Row
from .xlsx import write_workbook

if TYPE_CHECKING:
    from ..address import Address

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_FORMULA_STARTS = frozenset("=+-@＝＋－＠ \t\r\n")
_HARMLESS = re.compile(r"\s*(?:-[\d.][\d.,]*(?:[eE][+-]?\d+)?%?|-+)\s*")  # a negative number, or a dash for "none"
_to_json = json.JSONEncoder(ensure_ascii=False, default=cell_text, check_circular=False).encode


def to_bytes(text: str) -> bytes:
    """UTF-8, with a lone surrogate as the escape that JSON has for it."""
    return text.encode("utf-8", "backslashreplace")


class Writer(ABC):
    """Works in two steps, so that any process can `encode` a batch while one process `write`s them in order."""

    def __init__(self, header: Sequence[str], fields: Sequence[str]) -> None:
        self.fields = fields
        self.added = added_names(header, fields)
        self.header = [*header, *self.added]

    @abstractmethod
    def encode(self, rows: list[Row], addresses: list["Address"]) -> Any: ...

    def write(self, stream: BinaryIO, batches: Iterable[Any]) -> None:
        stream.writelines(batches)

    def joined(self, rows: list[Row], addresses: list["Address"]) -> Iterator[Row]:
        return ([*row, *values] for row, values in zip(rows, map(value_getter(self.fields), addresses)))


class CsvWriter(Writer):
    separator = ","

    def encode(self, rows: list[Row], addresses: list["Address"]) -> bytes:
        return self._lines(self.joined(rows, addresses))

    def write(self, stream: BinaryIO, batches: Iterable[bytes]) -> None:
        stream.write(b"\xef\xbb\xbf" + self._lines([self.header]))  # without the mark, Excel reads UTF-8 as GBK
        stream.writelines(batches)

    def _lines(self, rows: Iterable[Row]) -> bytes:
        lines = io.StringIO()
        csv.writer(lines, delimiter=self.separator).writerows(
            [c if c is None or type(c) is str and c[:1] not in _FORMULA_STARTS else _inert(c) for c in row]
            for row in rows
        )
        return to_bytes(lines.getvalue())


def _inert(cell: Any) -> str:
    """The cell's text, after an apostrophe if a spreadsheet would run it as a formula."""
    text = cell_text(cell)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text


class TsvWriter(CsvWriter):
    separator = "\t"


class JsonLinesWriter(Writer):
    def encode(self, rows: list[Row], addresses: list["Address"]) -> bytes:
        if isinstance(rows[0], JsonRow):
            ours = (_to_json(dict(zip(self.added, values))) for values in map(value_getter(self.fields), addresses))
            lines = map(_merge_objects, (row.line for row in rows), ours)  # type: ignore[attr-defined]
        else:
            keys, joined = unique_names(self.header), self.joined(rows, addresses)
            if Formatted in map(type, chain.from_iterable(rows)):
                joined = ([cell.plain() if type(cell) is Formatted else cell for cell in row] for row in joined)
            lines = map(_to_json, (dict(zip(keys, row)) for row in joined))
        return to_bytes("\n".join(lines) + "\n")


def _merge_objects(first: str, second: str) -> str:
    return f"{first[:-1]}, {second[1:]}" if first[1:-1].strip() else second


class AddressWriter(Writer):
    """JSON Lines of whole addresses."""

    def encode(self, rows: list[Row], addresses: list["Address"]) -> bytes:
        return to_bytes("".join(_to_json(address.to_dict()) + "\n" for address in addresses))


class XlsxWriter(Writer):
    def encode(self, rows: list[Row], addresses: list["Address"]) -> list[Row]:
        return list(self.joined(rows, addresses))

    def write(self, stream: BinaryIO, batches: Iterable[list[Row]]) -> None:
        write_workbook(stream, self.header, chain.from_iterable(batches))


class HtmlWriter(Writer):
    def encode(self, rows: list[Row], addresses: list["Address"]) -> bytes:
        return to_bytes(figures(addresses))

    def write(self, stream: BinaryIO, batches: Iterable[bytes]) -> None:
        stream.writelines(chain([to_bytes(PAGE_START)], batches, [to_bytes(PAGE_END)]))


WRITERS: dict[str, type[Writer]] = {
    "csv": CsvWriter,
    "tsv": TsvWriter,
    "xlsx": XlsxWriter,
    "jsonl": JsonLinesWriter,
    "html": HtmlWriter,
}
