"""Finding the header among a table's first rows, and a column in the header."""

import re
import unicodedata
from collections.abc import Sequence

ROWS_SEARCHED = 30

_ADDRESS = re.compile(
    r"[^\d:,;|\t]{0,20}(?:[地住][址阯]|住所|addr|address|addresses|dizhi)"
    r"[ _]?(?:信息|详情|詳情|全称|文本|原文|text|raw|[12])?"
)
_NOT_POSTAL = re.compile(
    r"邮箱|邮件|郵箱|郵件|网络|网站|网页|链接|图片|[无没未]|e.?mail|(?<![a-z])(?:ip|mac|url|web)(?![a-z])"
)
_DATA = re.compile(r"[一-鿿]{2}[省市][一-鿿]{2,}[市区县路街]|\d{11}")  # an address or a phone number
_REMARK = re.compile(r"\(.*\)|[*:]+$")  # 地址（必填）


def plain_name(name: str) -> str:
    """A name without its letter case, width, invisible characters and outer spaces."""
    return re.sub("[\ufeff\u200b]", "", unicodedata.normalize("NFKC", name)).strip().casefold()


def matching_columns(header: Sequence[str], name: str | None) -> list[int]:
    """The columns of that name or, without one, those whose names say that they hold addresses."""
    if name in header:
        return [index for index, cell in enumerate(header) if cell == name]
    names = [plain_name(cell[:200]) for cell in header]
    if name is not None:
        return [index for index, cell in enumerate(names) if cell == plain_name(name)]
    found = [
        index
        for index, cell in enumerate(names)
        if _ADDRESS.fullmatch("".join(_REMARK.sub("", cell).split(" ")).strip()) and not _NOT_POSTAL.search(cell)
    ]
    return found or [index for index, cell in enumerate(names) if cell == "text"]


def filled(row: Sequence[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def find_header(rows: Sequence[Sequence[str]], name: str | None) -> int | None:
    """The position of the row that names the address column, below any titles."""
    found = None
    for position, row in enumerate(rows):
        is_data, width = any(map(_DATA.search, row)), 0 if found is None else filled(rows[found])
        if is_data and width > 1:
            break
        if not matching_columns(row, name) or (is_data and name is None):  # such as 张三,地址,浙江省杭州市
            continue
        # What was found may be a title, such as 客户地址 by itself or 公司地址,杭州 above a wider row.
        if filled(row) > width or (width == 1 and found == position - 1):
            found = position
    if found and name is None and max(map(filled, rows[:found])) > max(filled(rows[found]) - 1, 2):
        return None  # rows as full as this one stand above it, so it is data
    return found


def widest_row(rows: Sequence[Sequence[str]]) -> int:
    """The likely header where no name shows it: the first row with more in it than a title has."""
    return next((position for position, row in enumerate(rows) if filled(row) > 1), 0)


def find_column(header: Sequence[str], name: str | None, option: str = "--column") -> int:
    """A column by its name or its number from 1; without either, the obvious address column."""
    found = matching_columns(header, name)
    if len(found) == 1:
        return found[0]
    if not found and name and name.isdecimal() and 1 <= int(name) <= len(header):
        if _DATA.search(header[int(name) - 1]):
            raise ValueError("The first row looks like data, and would be lost as the header. Add --no-header.")
        return int(name) - 1
    if name is None and len(header) == 1 and header[0].isascii():  # so it is a name, and no address
        return 0
    if name is None:
        problem = "Several columns may hold the addresses" if found else "No column clearly holds the addresses"
    else:
        problem = f"{'Several columns are' if found else 'No column is'} named {name!r}"
    columns = ", ".join(f"{number}: {cell[:40]!r}" for number, cell in enumerate(header, 1))
    raise ValueError(
        f"{problem}. Give {option} a name or a number, and add --no-header if the first row is data. "
        f"The columns are {columns}."
    )


def unique_names(header: Sequence[str]) -> list[str]:
    """Keys for JSON, where a second 备注 would replace the first: it becomes 备注_2."""
    names: dict[str, None] = {}
    for name in header:
        unique, number = name, 1
        while unique in names or (number > 1 and unique in header):
            number += 1
            unique = f"{name}_{number}"
        names[unique] = None
    return list(names)
