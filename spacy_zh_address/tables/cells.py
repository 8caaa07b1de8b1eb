"""What a cell may hold, as a text or as a hint."""

import datetime
import json
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from ..parser import Parser


class Formatted(NamedTuple):
    """A spreadsheet's number or date, with the format that it is shown in."""

    value: Any
    number_format: str

    def plain(self) -> Any:
        """The value, unless its format pads it with zeros: then the text that people see, such as 007."""
        if type(self.value) is int and len(self.number_format) > 1 and not self.number_format.strip("0"):
            return str(self.value).zfill(len(self.number_format))
        if isinstance(self.value, datetime.datetime) and self.value.time() == datetime.time():
            return self.value if "h" in self.number_format.lower() else self.value.date()
        return self.value


def cell_text(cell: Any) -> str:
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, Formatted):
        return cell_text(cell.plain())
    if isinstance(cell, float) and cell.is_integer() and abs(cell) < 1e16:
        return str(int(cell))  # a code or a phone number in a column of floats
    if isinstance(cell, list | dict | bool):
        return json.dumps(cell, ensure_ascii=False, default=float)
    return str(cell)


def read_hints(parser: "Parser", cells: Sequence[Any]) -> tuple[list[str | None], list[int]]:
    """The hint in each cell, and the positions of those that name no single division and so are no hint."""
    hints = [cell_text(cell).strip() or None for cell in cells]
    unknown = set()
    for hint in set(hints):
        try:
            parser.resolver.scope(hint)
        except ValueError:
            unknown.add(hint)
    positions = [position for position, hint in enumerate(hints) if hint in unknown]
    return [None if hint in unknown else hint for hint in hints], positions
