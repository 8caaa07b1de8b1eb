import csv
import datetime
import io
import os
import threading

import openpyxl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_zh_address.tables.cells import cell_text
from spacy_zh_address.tables.formats import INPUT_FORMATS, format_of
from spacy_zh_address.tables.header import find_column, unique_names
from spacy_zh_address.tables.reading import read_table
from spacy_zh_address.tables.table import Layout

HEADER = ["编号", "收货地址"]
ROWS = [["007", "浙江省杭州市余杭区文一西路969号"], ["008", '北京市朝阳区,建国路;1号\n"东门"'], ["009", ""]]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def read(path, content=None, **layout):
    if content is not None:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    with path.open("rb") as stream, read_table(stream, format_of(path, INPUT_FORMATS), Layout(**layout)) as table:
        return table.header, table.column, [list(map(cell_text, row)) for _, row in table.rows]


def save_workbook(path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("name", ["a.csv", "a.TSV", "a.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("title", [[], [["客户地址"], []], [["订单", ""], ["日期：", "2024-05-01"]]])
def test_files_as_people_save_them_read_alike(tmp_path, name, encoding, separator, title):
    rows = [*title, HEADER, ROWS[0], [], ["", " "], *ROWS[1:], ["", ""]]
    assert read(tmp_path / name, as_csv(rows, separator).encode(encoding)) == (HEADER, 1, ROWS)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.lists(st.text(',;\t"\r\n 0路😀\u2028', max_size=8), max_size=5))
def test_any_cell_survives(tmp_path_factory, cells):
    rows = [["1", cell] for cell in cells]
    assert read(tmp_path_factory.mktemp("t") / "a.csv", as_csv([HEADER, *rows]))[2] == rows


@pytest.mark.parametrize(
    "header",
    [
        ["id", "Address"],
        ["邮箱地址", " 详细地址* "],
        ["IP地址", "地址（必填）"],
        ["address_id", "ship_address"],
        ["id", "text"],
    ],
)
def test_the_obvious_column_is_found(header):
    assert find_column(header, None) == 1


@pytest.mark.parametrize(
    ("header", "name"),
    [
        (["发货地址", "收货地址"], None),
        (["id", "email address"], None),
        (["浙江杭州"], None),
        (["a", "a"], "a"),
        (["a"], "b"),
    ],
)
def test_an_unclear_column_is_an_error_that_lists_the_columns(header, name):
    with pytest.raises(ValueError, match=f"1: '{header[0]}'"):
        find_column(header, name)


def test_columns_by_number_and_files_without_a_header(tmp_path):
    assert read(tmp_path / "a.csv", as_csv([HEADER, *ROWS]), column="2") == (HEADER, 1, ROWS)
    assert read(tmp_path / "a.csv", as_csv(ROWS), column="2", has_header=False) == (["1", "2"], 1, ROWS)


def test_repeated_names_get_distinct_keys():
    assert unique_names(["a", "a", "a_2", "", ""]) == ["a", "a_3", "a_2", "", "_2"]


def test_short_rows_are_padded_and_shifted_rows_are_refused(tmp_path):
    assert read(tmp_path / "a.csv", "id,地址\n1\n2,杭州,,\n")[2] == [["1", ""], ["2", "杭州"]]
    with pytest.raises(ValueError, match="Row 3 has 3 cells"):
        read(tmp_path / "a.csv", "id,地址\n1,杭州\n2,杭州,文一西路\n")


def test_a_single_column_keeps_its_commas(tmp_path):
    assert read(tmp_path / "a.csv", "地址\n杭州,文一西路\n") == (["地址"], 0, [["杭州,文一西路"]])


def test_an_unclosed_quote_does_not_swallow_rows(tmp_path):
    with pytest.raises(ValueError, match="Row 2 is not valid CSV"):
        read(tmp_path / "a.csv", 'id,地址\n1,"杭州\n2,宁波\n')


@pytest.mark.parametrize(
    "lines",
    [
        ['"阳光"小区, 3栋', "杭州\t西湖"],
        ["浙江省杭州市某公司注册地址", "宁波"],
        ["宁波", "地址", "杭州"],
        ["宁波", "地址,浙江省杭州市"],
    ],
)
def test_plain_lines_are_kept_whole(tmp_path, lines):
    assert read(tmp_path / "a.txt", "\r\n\r\n".join(lines)) == (["text"], 0, [[line] for line in lines])


def test_json_lines_have_every_key_and_exact_numbers(tmp_path):
    content = '{"address": "杭州"}\n' * 1001 + '{"n": 0.12345678901234567890, "address": null}\n'
    header, _, rows = read(tmp_path / "a.jsonl", content)
    assert (header, rows[0], rows[-1]) == (["address", "n"], ["杭州", ""], ["", "0.12345678901234567890"])


def test_a_pipe_is_read_past_the_part_that_is_kept():
    rows = [[str(number), "杭州市" * 100] for number in range(3000)]
    source, sink = os.pipe()

    def feed():
        with open(sink, "wb") as stream:
            stream.write(as_csv([HEADER, *rows]).encode())

    threading.Thread(target=feed, daemon=True).start()
    with open(source, "rb") as stream, read_table(stream, None, Layout()) as table:
        assert [row for _, row in table.rows] == rows


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xls", b"\xd0\xcf\x11\xe0....", "old .xls"),
        ("a.xlsx", b"PK\x03\x04....", "damaged"),
        ("a.xlsx", b"a,b", "not an XLSX"),
        ("a.csv", b"", "empty"),
        ("a.jsonl", b'{"address": ""}\n[1]\n', "Line 2"),
    ],
)
def test_unreadable_files_name_the_cause(tmp_path, name, content, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path / name, content)


def test_the_sheet_with_addresses_is_chosen(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", 说明=[["请勿修改"]], 订单=[["五月"], [], HEADER, *ROWS])
    assert read(path) == (HEADER, 1, ROWS)
    save_workbook(path, 五月=[HEADER], 六月=[HEADER, *ROWS])
    with pytest.raises(ValueError, match="--sheet: '五月', '六月'"):
        read(path)
    assert read(path, sheet="六月")[2] == ROWS


def test_a_remark_beside_the_table_is_kept(tmp_path):
    path = save_workbook(tmp_path / "a.xlsx", 订单=[HEADER, *[ROWS[0]] * 40, [*ROWS[0], "加急"]])
    assert read(path)[2][-1] == [*ROWS[0], "加急"]


def test_workbook_cells_read_as_people_see_them(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["地址", "id", "phone", "day", "sum"])
        sheet.write_row(1, 0, ["杭州\r\x01", None, 13800138000.0])
        sheet.write(1, 1, 7, book.add_format({"num_format": "000"}))
        sheet.write(1, 3, datetime.date(2024, 5, 1), book.add_format({"num_format": "yyyy/m/d"}))
        sheet.write_formula(1, 4, "=1+1", None, 2)
        sheet.write_formula(3, 0, '="宁"&"波"', None, "宁波")
    assert read(tmp_path / "a.xlsx")[2] == [
        ["杭州\r\x01", "007", "13800138000", "2024-05-01", "2"],
        ["宁波", *[""] * 4],
    ]


def test_a_formula_with_no_saved_result_is_kept_as_text(tmp_path):
    assert read(save_workbook(tmp_path / "a.xlsx", 订单=[HEADER, ["=1+1", "杭州"]]))[2] == [["=1+1", "杭州"]]


def test_a_title_that_names_an_address_is_not_the_header(tmp_path):
    rows = [["导出时间", "2026-01-01"], ["公司地址", "杭州"], [*HEADER, "电话"], ["1", "默认地址", ""]]
    assert read(tmp_path / "a.csv", as_csv(rows)) == (rows[2], 1, rows[3:])


def test_a_first_row_of_data_is_not_lost_as_the_header(tmp_path):
    with pytest.raises(ValueError, match="--no-header"):
        read(tmp_path / "a.csv", as_csv(ROWS), column="2")


def test_big5(tmp_path):
    rows = [["姓名", "地址"], ["陳小姐", "台北市大安區忠孝東路四段1號"]]
    assert read(tmp_path / "a.csv", as_csv(rows).encode("big5")) == (rows[0], 1, rows[1:])


def test_a_web_page_named_xls_is_refused(tmp_path):
    with pytest.raises(ValueError, match="HTML"):
        read(tmp_path / "a.xls", "<HTML><table><tr><td>地址</td></tr></table></HTML>")
