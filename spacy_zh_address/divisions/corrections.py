"""A user's additions and corrections to the division table: reading the file, and applying its rows."""

import csv
import re
from collections.abc import Sequence
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path

from ..files import open_text
from ..normalize import fold
from .index import NameIndex
from .lookup import find_unit, find_units, parse_code
from .names import CITY, DISTRICT, LEVELS, PROVINCE, RANKS, TOWN
from .table import Former, Table, Unit, read_table_data

Row = dict[str, str]  # parent, name, code and replaces; and `source`, which says where the row stood

_HEADINGS = {
    "parent": "parent", "上级": "parent", "name": "name", "名称": "name", "code": "code", "代码": "code",
    "replaces": "replaces", "原名": "replaces",
}  # fmt: skip
_COLUMNS = ("parent", "name", "code", "replaces")
_SEPARATORS = ",\t;|，"
_NAME = re.compile(r"[^\W\d_]\w{1,19}|\d\w{1,18}[^\W\d_]")
_LIST_SEPARATOR = re.compile(r"[\s、/;；,，|]+")


def read_rows(path: str | Path) -> list[Row]:
    """The rows of a CSV or TSV file. Whatever stands above the header is a title."""
    with open_text(path) as stream:
        lines = list(stream)
    try:
        first, separator, columns = _find_header(path, lines)
        reader = csv.reader(lines[first:], delimiter=separator, strict=True)
        rows = []
        for cells in reader:
            source = f"{path}, row {first + reader.line_num}"
            cells = [cell.strip() for cell in cells]
            if any(cells[len(columns) :]):
                raise ValueError(f"{source} has more cells than the header. Put quotes around a cell with a comma.")
            if any(cells) and not cells[0].startswith("#") and _columns(cells) != columns:
                row = dict(zip(columns, cells))
                rows.append({column: row.get(column, "") for column in _COLUMNS} | {"source": source})
    except csv.Error as error:
        raise ValueError(f"{path}, row {first + reader.line_num} is not valid CSV: {error}.") from None
    return rows


def corrected_table(rows: Sequence[Row]) -> Table:
    """The shipped table with the rows applied in order. A row may use a name that an earlier one added."""
    index = NameIndex(Table(read_table_data()))
    editor = _Editor(index)
    for number, row in enumerate(rows, 1):
        try:
            editor.apply(*(str(row.get(column) or "") for column in _COLUMNS))
        except ValueError as error:
            raise ValueError(f"{row.get('source') or f'Row {number} of the divisions'}: {error}") from None
    return editor.finish()


def _find_header(path: str | Path, lines: list[str]) -> tuple[int, str, list[str]]:
    for number, line in enumerate(lines, 1):
        for separator in _SEPARATORS:
            headings = [cell.strip().strip('"') for cell in line.split(separator)]
            columns = _columns(headings)
            if "parent" in columns and "name" in columns:
                known = [column for column in columns if column]
                if len(set(known)) < len(known):
                    raise ValueError(f"{path}, row {number} has one column twice.")
                for heading, column in zip(headings, columns):  # other columns are the user's own notes
                    if not column and get_close_matches(heading.lower(), set(_COLUMNS) - set(known), cutoff=0.75):
                        raise ValueError(f"{path}, row {number} has the column {heading!r}. Is it one of {_COLUMNS}?")
                return number, separator, columns
    raise ValueError(f"{path} has no header row. It needs the columns parent and name, and may have code and replaces.")


def _columns(headings: list[str]) -> list[str]:
    return [_HEADINGS.get(fold(heading).strip(), "") for heading in headings]


class _Editor:
    """Changes a private copy of the table, and keeps the index in step so that later rows find new names."""

    def __init__(self, index: NameIndex) -> None:
        self.index, self.table = index, index.table
        self.heirs: dict[Unit, list[Unit]] = {}  # of each unit that is replaced

    def apply(self, parent_name: str, name: str, code: str, replaces: str) -> None:
        if not _NAME.fullmatch(name):
            raise ValueError(f"{name[:40]!r} is no name for a division. Write one such as 临平区.")
        if not parent_name:
            raise ValueError(f"{name} has no parent. Give the name or the code of the division above it.")
        parent = find_unit(self.index, parent_name)
        if parent.level == TOWN or parent in self.heirs:
            raise ValueError(f"Nothing can lie in {parent.full_name}: it is a township, or an earlier row replaced it.")
        unit = next((child for child in parent.children if child.name == name), None) or self._add(parent, name, code)
        for old_name in filter(None, _LIST_SEPARATOR.split(replaces)):
            self._replace(old_name, unit)
        if code:
            self._set_code(unit, code)

    def finish(self) -> Table:
        table = self.table

        def today(units: Sequence[Unit]) -> list[Unit]:
            found = (today(self.heirs[unit]) if unit in self.heirs else [unit] for unit in units)
            return list(dict.fromkeys(unit for units in found for unit in units))

        for old in self.heirs:
            table.formers.append(Former(old.name, old.level, None, (old,)))
            if old.code:
                table.old_codes[old.code] = [old]
        table.units = sorted((unit for unit in table.units if unit not in self.heirs), key=lambda u: RANKS[u.level])
        table.formers = [replace(former, successors=tuple(today(former.successors))) for former in table.formers]
        table.old_codes = {code: today(units) for code, units in table.old_codes.items()}
        table.zones = [zone._replace(unit=today([zone.unit])[0]) for zone in table.zones]
        for unit in table.units:
            unit.former_parents = tuple(today(unit.former_parents))
        table.list_former_names()
        return table

    def _add(self, parent: Unit, name: str, code: str) -> Unit:
        level = LEVELS[RANKS[parent.level] + 1]
        digits = parse_code(code) or ""
        if parent.level == CITY and (len(digits) == 9 or (not digits and name.endswith(("街道", "镇", "乡")))):
            level = TOWN
        elif parent.level == PROVINCE and (parent.path[1] or (digits and not digits.endswith("00"))):
            level = DISTRICT
        unit = Unit(name, None, level, parent)
        parent.children = (*parent.children, unit)
        self.table.units.append(unit)
        self._note_name(name, level)
        self.index.add(unit)
        return unit

    def _note_name(self, name: str, level: str) -> None:
        if not self.index.has_name(name):
            self.table.added_names[name] = level

    def _set_code(self, unit: Unit, written: str) -> None:
        code, digits = parse_code(written), 9 if unit.level == TOWN else 6
        if code is None or len(code) != digits:
            raise ValueError(f"The code of {unit.name} must have {digits} digits, but is {written[:40]!r}.")
        province = unit.path[0] or unit
        if province.code and code[:2] != province.code[:2]:
            raise ValueError(f"{code} is no code of {province.name}: those begin with {province.code[:2]}.")
        holder = self.index.by_code.get(code, unit)
        if holder is not unit and holder not in self.heirs and holder.code == code:
            raise ValueError(f"{code} is the code of {holder.full_name}. To rename that, put it under `replaces`.")
        if unit.code and unit.code != code:
            self.table.old_codes[unit.code] = [unit]
        unit.code, self.index.by_code[code] = code, unit

    def _replace(self, written: str, unit: Unit) -> None:
        """A current unit gives way to `unit`. Any other name becomes a former name of it."""
        found = [u for u in self._current_units(written) if u is not unit and u.path[0] is unit.path[0]]
        found = (
            [u for u in found if u.parent is unit.parent] or [u for u in found if u.path[1] is unit.path[1]] or found
        )
        if len(found) > 1:
            raise ValueError(f"{written} is ambiguous. Give the code of the unit that {unit.name} replaces.")
        if not found:
            if not _NAME.fullmatch(written) or written == unit.name:
                raise ValueError(f"{unit.name} cannot replace {written[:40]!r}: no other unit in its province is that.")
            self.table.formers.append(Former(written, unit.level, None, (unit,)))
            self._note_name(written, unit.level)
            return
        [old] = found
        if old.level != unit.level or unit in self.heirs:
            raise ValueError(f"{unit.full_name} ({unit.level}) cannot replace {old.full_name} ({old.level}).")
        assert old.parent
        self.heirs.setdefault(old, []).append(unit)
        old.parent.children = tuple(child for child in old.parent.children if child is not old)
        if old.parent is not unit.parent:
            unit.former_parents += (old.parent,)
        if old.name == unit.name:
            unit.code = unit.code or old.code
        for child in old.children:
            child.move_to(unit)
        unit.children, old.children = (*unit.children, *old.children), ()

    def _current_units(self, written: str) -> Sequence[Unit]:
        """By its code or its exact name, which its parents' names may precede. A looser match is never deleted."""
        if code := parse_code(written):
            return [self.index.by_code[code]] if code in self.index.by_code else ()
        namesakes = [unit for unit in self.table.units if unit.name == written]
        return namesakes or [unit for unit in find_units(self.index, written) if written.endswith(unit.name)]
