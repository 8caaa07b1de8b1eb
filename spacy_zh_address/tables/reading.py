"""Reading a table from CSV, TSV, JSON Lines, plain lines or XLSX, a row at a time."""

import csv
import io
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from decimal import Decimal
from itertools import chain, islice
from typing import Any, BinaryIO, TextIO

from ..files import open_text
from .header import ROWS_SEARCHED, filled, find_column, find_header, widest_row
from .table import Layout, NumberedRow, Table, split_header
from .xlsx import read_workbook

_SEPARATORS = ",\t;|"
_HEAD_LINES = 1000
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or one with a password. Save it as .xlsx without a password",
    b"\x1f\x8b": "compressed. Unpack it, or pipe it in from zcat",
    b"PAR1": "Parquet. Read it with pandas or Polars, and call parse_column",
}
_MARKUP = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<(?:html|table|meta|\?xml|!doctype)|mime-version:)", re.IGNORECASE)
_decode_json = json.JSONDecoder(parse_float=Decimal).decode  # a float would round long numbers


class JsonRow(list):
    """The values of a JSON object, and its line, which JSON output repeats to the letter."""

    line: str


@contextmanager
def read_table(stream: BinaryIO, file_format: str | None, layout: Layout) -> Iterator[Table]:
    """Without a format, the content tells JSON Lines, a table with a header, and plain lines apart."""
    size = os.fstat(stream.fileno()).st_size if stream.seekable() else None
    if size is None:
        stream = io.BufferedReader(_Rewindable(stream))
    start = stream.read(4096)
    stream.seek(0)
    for signature, description in _UNREADABLE.items():
        if start.startswith(signature):
            raise ValueError(f"The input is {description}.")
    if _MARKUP.match(start):
        raise ValueError("The input is HTML or XML, as some exports named .xls are. Open it, and save it as .xlsx.")
    if start.startswith(b"PK\x03\x04"):
        with read_workbook(stream if size else io.BytesIO(stream.read()), layout) as table:
            yield table
    elif file_format == "xlsx" or layout.sheet is not None:
        raise ValueError("The input is not an XLSX workbook. If it holds text, name its --input-format.")
    else:
        with open_text(stream) as text:
            table = _read_text(text, file_format, layout, can_reread=size is not None)
            table.estimated_rows = size and size * start.count(b"\n") // len(start)
            yield table


def lines_table(texts: Iterable[tuple[int, str]]) -> Table:
    return Table(["text"], ((number, [text]) for number, text in texts), 0)


def _read_text(text: TextIO, file_format: str | None, layout: Layout, can_reread: bool) -> Table:
    head = list(islice(text, _HEAD_LINES))
    lines: Iterable[str] = chain(head, text)
    first = "".join(islice(filter(str.strip, head), 1)).strip()
    if file_format == "jsonl" or (file_format is None and first.startswith(('{"', '{ "', '[{"'))):
        keys = list({key: None for _, _, row in _json_objects(lines if can_reread else head) for key in row})
        if can_reread:
            text.seek(0)
            lines = text
        if not keys:
            raise ValueError("The input is empty.")
        return Table(keys, _json_rows(lines, keys), find_column(keys, layout.column))
    if file_format != "lines":
        csv.field_size_limit(2**31 - 1)
        separator, has_names = _find_separator(head, "\t" if file_format == "tsv" else ",", layout)
        if file_format or layout.column or has_names:
            return split_header(_csv_rows(lines, separator), layout, separator=separator)
    return lines_table((number, line.rstrip("\r\n")) for number, line in enumerate(lines, 1) if line.strip())


def _find_separator(head: list[str], usual: str, layout: Layout) -> tuple[str, bool]:
    """The separator that gives the fullest header, and whether that header surely is one."""
    ratings = {}
    for separator in dict.fromkeys(usual + _SEPARATORS):
        rows: list[list[str]] = []
        with suppress(ValueError):  # quotes are out of place under a wrong separator
            rows.extend(row for _, row in islice(_csv_rows(head, separator), ROWS_SEARCHED))
        position = find_header(rows, layout.column) if layout.has_header else None
        width = filled(rows[widest_row(rows) if position is None else position]) if rows else 0
        ratings[separator] = (position is not None and (position == 0 or width > 1), position is not None, width)
    best = max(ratings, key=ratings.__getitem__)
    return best, ratings[best][0]


def _csv_rows(lines: Iterable[str], separator: str) -> Iterator[NumberedRow]:
    reader = csv.reader(lines, delimiter=separator, strict=True)
    number = 0
    try:
        for number, row in enumerate(reader, 1):
            if "".join(row).strip():
                yield number, row
    except csv.Error as error:
        raise ValueError(
            f"Row {number + 1} is not valid CSV ({error}). A cell that starts with a quote must end with one, "
            "and quotes inside it must be doubled."
        ) from None


def _json_objects(lines: Iterable[str]) -> Iterator[tuple[int, str, dict[str, Any]]]:
    for number, line in enumerate(lines, 1):
        if line := line.strip():
            try:
                row = _decode_json(line)
            except (ValueError, RecursionError):
                row = None
            if not isinstance(row, dict):
                raise ValueError(f'Line {number} is not a JSON object. Write one a line, as {{"address": "..."}}.')
            yield number, line, row


def _json_rows(lines: Iterable[str], keys: list[str]) -> Iterator[NumberedRow]:
    known = set(keys)
    for number, line, values in _json_objects(lines):
        if not values.keys() <= known:
            raise ValueError(
                f"Line {number} has a key that the first {_HEAD_LINES} lines lack. "
                "Pass the file to --input instead of piping it, so that it can be read twice."
            )
        row = JsonRow(map(values.get, keys))
        row.line = line
        yield number, row


class _Rewindable(io.RawIOBase):
    """A pipe whose start can be read again, as telling its format and encoding needs."""

    _KEPT_BYTES = 1 << 21

    def __init__(self, pipe: BinaryIO) -> None:
        self.pipe, self.start = pipe, io.BytesIO(pipe.read(self._KEPT_BYTES))

    def readinto(self, buffer: Any) -> int:
        return self.start.readinto(buffer) or self.pipe.readinto(buffer)  # type: ignore[attr-defined]

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        return self.start.seek(offset, whence)

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True
