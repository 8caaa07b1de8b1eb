"""Reading and writing XLSX: openpyxl reads number formats, and XlsxWriter writes any character."""

import datetime
import math
import re
import tempfile
import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from decimal import Decimal
from functools import cache
from typing import Any, BinaryIO
from zipfile import BadZipFile

from .cells import Formatted, cell_text
from .extras import require
from .header import find_header
from .table import Layout, NumberedRow, Table, first_rows, is_empty, split_header

MOST_ROWS = 1_048_576
_EXACT_DIGITS = 15  # Excel rounds a number with more
_ESCAPED_CONTROL = re.compile("_x(00[01][0-9A-F]|FFF[EF])_")  # which openpyxl leaves as they stand
_DAMAGE = (BadZipFile, zlib.error, SyntaxError, KeyError, IndexError, TypeError, EOFError)
_DAMAGED = "The input is damaged, or is no XLSX workbook. Open it in Excel or WPS, and save it as .xlsx."


@contextmanager
def read_workbook(stream: BinaryIO, layout: Layout) -> Iterator[Table]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which we do not copy
    with closing(_open_workbook(stream, data_only=False)) as book:
        sizes = {sheet.title: (sheet.max_row, sheet.max_column or 0) for sheet in book.worksheets}
        sheet = _choose_sheet(stream, book, layout)
        height, width = sizes[sheet.title]
        head_width = max((len(row) for _, row in first_rows(_rows(stream, sheet))[0]), default=0)
        if width != head_width:  # a later row may have a remark beside the table, or only a formatted cell
            width = max((len(row) for _, row in _rows(stream, sheet)), default=0)
        table = split_header(_rows(stream, sheet), layout, width=width)
        table.estimated_rows = height
        if len(book.worksheets) > 1:
            table.notes.append(f"Only the sheet {sheet.title!r} was read.")
        yield table


def _open_workbook(stream: BinaryIO, data_only: bool) -> Any:
    openpyxl = require("openpyxl", "tables")
    try:
        return openpyxl.load_workbook(stream, read_only=True, data_only=data_only, keep_links=False)
    except (*_DAMAGE, OSError, ValueError):
        raise ValueError(_DAMAGED) from None


def _choose_sheet(stream: BinaryIO, book: Any, layout: Layout) -> Any:
    """The sheet that is named, or else the only one with an address column."""
    if layout.sheet is not None:
        found = [sheet for sheet in book.worksheets if sheet.title.casefold() == layout.sheet.casefold()]
    else:
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        heads = {sheet: head for sheet in visible if (head := first_rows(_rows(stream, sheet))[1])}
        found = [sheet for sheet, head in heads.items() if find_header(head, layout.column) is not None]
        found = found or list(heads) or book.worksheets[:1]
    if len(found) != 1:
        titles = ", ".join(repr(sheet.title) for sheet in found or book.worksheets)
        raise ValueError(f"Choose a sheet with --sheet: {titles}.")
    return found[0]


def _rows(stream: BinaryIO, sheet: Any) -> Iterator[NumberedRow]:
    """The rows that hold anything, without their trailing empty cells."""
    sheet.reset_dimensions()  # some programs state a size that is too small, and openpyxl would stop there
    results = None  # the formulas' saved results need a second reader, so it starts at the first formula
    try:
        for number, cells in enumerate(sheet.iter_rows(), 1):
            if results is None and any(cell.data_type == "f" for cell in cells):
                twin = _open_workbook(stream, data_only=True)[sheet.title]
                twin.reset_dimensions()
                results = twin.iter_rows(min_row=number)
            row = list(map(_cell_value, cells, cells if results is None else next(results)))
            while row and row[-1] is None:
                row.pop()
            if not is_empty(row):
                yield number, row
    except _DAMAGE:
        raise ValueError(_DAMAGED) from None


def _cell_value(cell: Any, result: Any) -> Any:
    value = result.value
    if value is None:
        # A formula that no spreadsheet has yet computed is kept as its text. One that gave "" has the type "str".
        return getattr(cell.value, "text", cell.value) if cell.data_type == "f" and result.data_type == "n" else None
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(lambda match: chr(int(match[1], 16)), value) if "_x" in value else value
    return value if cell.number_format == "General" else Formatted(value, cell.number_format)


def write_workbook(stream: BinaryIO, header: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """A string stays a string, whether it looks like a number, a formula or a link."""
    xlsxwriter = require("xlsxwriter", "tables")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(stream, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        sheet = book.add_worksheet()
        sheet.freeze_panes(1, 0)
        style = cache(lambda number_format: book.add_format({"num_format": number_format}))
        for number, row in enumerate(_with_header(header, rows)):
            for column, cell in enumerate(row):
                if cell is not None and cell != "" and _write_cell(sheet, number, column, cell, style):
                    raise ValueError(
                        f"Row {number + 1} of the output does not fit XLSX, which holds 32,767 characters in a cell "
                        "and 16,384 columns. Write .csv or .jsonl instead."
                    )
        try:
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None


def _with_header(header: Sequence[str], rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
    yield header
    for number, row in enumerate(rows, 2):
        if number > MOST_ROWS:
            raise ValueError(f"XLSX holds at most {MOST_ROWS:,} rows. Write .csv or .jsonl instead.")
        yield row


def _write_cell(sheet: Any, row: int, column: int, cell: Any, style: Any) -> int:
    """XlsxWriter's result, which is 0 unless the cell did not fit."""
    if not isinstance(cell, str):
        value, cell_format = (cell.value, style(cell.number_format)) if isinstance(cell, Formatted) else (cell, None)
        if isinstance(value, bool):
            return sheet.write_boolean(row, column, value, cell_format)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta):
            return sheet.write_datetime(row, column, value, cell_format or style("yyyy-mm-dd hh:mm:ss"))
        if _is_exact_number(value):
            return sheet.write_number(row, column, value, cell_format)
    return sheet.write_string(row, column, cell_text(cell).encode(errors="backslashreplace").decode())


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, int | Decimal):
        number = Decimal(value)
        return len(number.as_tuple().digits) <= _EXACT_DIGITS and abs(number.adjusted()) < 300
    return isinstance(value, float) and math.isfinite(value)
