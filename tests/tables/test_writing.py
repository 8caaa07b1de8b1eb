import csv
import datetime
import io
import json
import sys
from decimal import Decimal

import openpyxl
import pytest

from spacy_zh_address import parse
from spacy_zh_address.tables import xlsx
from spacy_zh_address.tables.cells import Formatted
from spacy_zh_address.tables.writing import WRITERS


def write(file_format, header, rows):
    writer, stream = WRITERS[file_format](header, ["code"]), io.BytesIO()
    writer.write(stream, [writer.encode(rows, [parse("浙江省杭州市余杭区")] * len(rows))])
    return stream.getvalue()


def csv_cells(cells):
    content = write("csv", ["=a"], [[cell] for cell in cells]).decode()
    header, *rows = csv.reader(io.StringIO(content, newline=""))
    assert header == ["\ufeff'=a", "code"]
    return [row[0] for row in rows]


def xlsx_cells(cells):
    sheet = openpyxl.load_workbook(io.BytesIO(write("xlsx", ["a"], [[cell] for cell in cells]))).active
    assert sheet["B2"].value == "330110"
    return sheet["A"][1:]


def test_csv_disarms_formulas():
    cells = ["=1+1", "+1+1", "-1+1", "@SUM(A1)", "\t=1", "-A1", "＝1"]
    assert csv_cells(cells) == [f"'{cell}" for cell in cells]


def test_csv_changes_nothing_else():
    cells = ["007", "-5", "-1,234.50", "-1e-5", "-3%", "-", "\t123", " a", "a=b", 'a,"b"\r\nc', "'x", ""]
    assert csv_cells([*cells, -5, None]) == [*cells, "-5", ""]


def test_xlsx_keeps_strings_as_strings():
    cells = ["=1+1", "007", "330106199001011234", "{=A1}", "https://example.com", "<r>a</r>", " a\nb ", "#N/A"]
    assert [(cell.value, cell.data_type) for cell in xlsx_cells(cells)] == [(cell, "s") for cell in cells]


def test_xlsx_keeps_types_and_formats_and_rounds_no_long_number():
    day = datetime.datetime(2024, 5, 1)
    cells = xlsx_cells([Formatted(7, "000"), Formatted(day, "yyyy/m/d"), True, 0, Decimal("1.5"), 10**17 + 1])
    assert [cell.value for cell in cells] == [7, day, True, 0, 1.5, "100000000000000001"]
    assert [cell.number_format for cell in cells[:2]] == ["000", "yyyy/m/d"]


def test_xlsx_takes_characters_that_xml_refuses():
    assert [cell.value for cell in xlsx_cells(["a\x00", "\ud800"])] == ["a_x0000_", "\\ud800"]


def test_xlsx_never_cuts_a_cell_or_a_sheet(monkeypatch):
    with pytest.raises(ValueError, match="Row 2 .* 32,767"):
        write("xlsx", ["a"], [["路" * 32_768]])
    monkeypatch.setattr(xlsx, "MOST_ROWS", 3)
    assert len(xlsx_cells("ab")) == 2
    with pytest.raises(ValueError, match="at most 3 rows"):
        xlsx_cells("abc")


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "xlsxwriter", None)
    with pytest.raises(ModuleNotFoundError, match=r"zh-address\[tables\]"):
        xlsx_cells("a")


def test_json_loses_no_column():
    row = [Formatted(7, "000"), "\ud800", Formatted(1.5, "0.00")]
    expected = {"a": "007", "a_2": "\ud800", "Code": 1.5, "parsed_code": "330110"}
    assert json.loads(write("jsonl", ["a", "a", "Code"], [row])) == expected
