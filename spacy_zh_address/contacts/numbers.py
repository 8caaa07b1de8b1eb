"""Phone and ID card numbers, found by their patterns.

General phone libraries know neither masked and virtual numbers nor a room number that runs into a mobile.
"""

import re

from ..elements import LabelledSpan
from ..normalize import fold
from . import headings

_TAKEN = "\ue000"  # overwrites a number that is found, so that its digits are a boundary for the next pattern
_MAY_HOLD_NUMBER = re.compile(r"\d(?:\d{4}|(?:\W{0,2}[\d*＊×xXｘＸ]){7})")

_UNIT = r"(?:[号栋幢座楼层室房组队弄巷#]|单元)"
_END = r"(?![\d*])"
_MASKED = r"1(?:[3-9]\d[ -]?[*x×]{4}[ -]?\d{4}|(?=[\d*]{10}(?![\d*]))\d{0,6}\*[\d*]{3,9})"
_MOBILE = rf"(?:1[3-9]\d[ .-]{{0,2}}\d{{4}}[ .-]{{0,2}}\d{{4}}|{_MASKED})"
_SOLID_MOBILE = r"1[3-9]\d(?:\d{4}|\*{4})\d{4}"
_ODD_MOBILE = r"1[3-9]\d(?:\d[ -]\d{3}[ -]\d{4}|\d[ -]\d{4}[ -]\d{3}|[ -]\d{3}[ -]\d{5}|\*{3,8}\d{2,4})"
# A bare 86 after a road or a building is its number.
COUNTRY_CODE = r"(?:\(\+?(?:00)?86\) ?|(?:\+ ?|00)86[ -]{0,2}|(?<![路街道巷弄号栋幢楼元-])86[ -]?)"
EXTENSION_WORD = r" ?,?(?:转?分机号?|转|ext\.?) ?:? ?"
_EXTENSION = (
    rf"(?:{EXTENSION_WORD}\d{{1,6}}(?!\d|{_UNIT})|[-#]\d{{3,4}}(?![\d*]|[-.]\d|{_UNIT})"
    r"|(?<!,.{11}),\d{4}(?![^ \n]))?"  # after a comma, unless commas part the fields
)
_AREA = r"(?:10|2\d|[3-9]\d\d)"
_LOCAL = r"(?:[1-9]\d{6,7}|[2-9]\d{2,3}[ -]\d{4}|\d{0,4}\*{4}\d{0,4})"
_LANDLINE = rf"(?:(?:0{_AREA}(?: ?--? ?| )?|\(0{_AREA}\)[ -]?){_LOCAL}|(?:\+|00)86[ -]?0?{_AREA}[ -]?{_LOCAL})"
# An area code without its 0. After a building or a floor, those digits are the room's.
_LANDLINE_WITHOUT_0 = (
    rf"(?<![a-z#栋幢座楼层元-])(?<![栋幢座楼层元] )(?:{_AREA} ?- ?|\({_AREA}\)[ -]?)[2-9]\d{{2,3}}[ -]?\d{{4}}"
)
_SERVICE = r"[48]00(?:[ -]?\d{3}[ -]?\d{4}|[ -]\d{4}[ -]\d{3}|\d[ -]\d{3}[ -]\d{3})"
_ABROAD = r"(?:(?:\+|00)(?:85[23][ -]?\d{4}[ -]?\d{4}|886[ -]?\d{1,3}[ -]?\d{3,4}[ -]?\d{3,4})|09\d\d-\d{3}-?\d{3})"
_OTHER_PHONE = rf"(?:{_LANDLINE}|{_SERVICE}|{_ABROAD}|{_LANDLINE_WITHOUT_0}|{COUNTRY_CODE}?{_ODD_MOBILE})"
BIRTHDAY = r"\d\d(?:0[1-9]|1[0-2])(?:0[1-9]|[12]\d|3[01])"
_IDCARD = rf"[1-8]\d{{5}} ?(?:19|20){BIRTHDAY} ?\d{{3}}[\dx]"
_MASKED_IDCARD = r"(?=[\d*]{17}[\dx*](?![\d*]))[1-8]\d{0,13}\*{4,16}\d{0,4}x?"

# Surest first. Each pattern's one group is the number, and a number with no label is only kept from the later ones.
_RULES = [
    (label, re.compile(pattern, re.ASCII))
    for label, pattern in [
        ("", rf"(?:{headings.SERIAL}|订单(?={headings.COLON}\d{{12}})){headings.COLON}([a-z]{{0,4}}\d+)"),
        ("phone", rf"(?=[\d(+])(?<!\d)({COUNTRY_CODE}?{_MOBILE}{_END}{_EXTENSION})"),
        ("idcard", rf"(?=\d)(?:(?<!\d)|(?<={_SOLID_MOBILE}))({_IDCARD}|{_MASKED_IDCARD})(?={_SOLID_MOBILE}|\D|\Z)"),
        ("idcard", rf"(?:{headings.IDCARD}){headings.COLON}(\d{{17}}[\dx]|\d{{15}})(?!\d)"),
        (
            "phone",
            rf"(?=[\d(+])(?<!\d)({_OTHER_PHONE}{_END}{_EXTENSION})",
        ),
        # Digits that run together: before a building's number or another mobile...
        (
            "phone",
            rf"(?<!\d)({_SOLID_MOBILE})(?=\d{{1,4}}(?:{_UNIT}|[年月点件箱个斤])|{_SOLID_MOBILE}{_END}|\d{{4}}00{_END})",
        ),
        # ...after a room number, a postcode or a number already found...
        (
            "phone",
            rf"(?:(?:(?<=[一-鿿a-z#-])(?<![a-z]{{2}})(?<!\d{{5}}-)|(?<=[栋幢座楼层元] ))\d{{1,6}}?|(?<!\d)(?:\d{{6}})?)"
            rf"((?:{_MOBILE}|0{_AREA}-[2-9]\d{{6,7}}){_END}{_EXTENSION})",
        ),
        # ...or before a postcode.
        ("phone", rf"(?<!\d)({_SOLID_MOBILE})(?=[0-8]\d{{5}}{_END})"),
        (
            "phone",
            rf"(?:{headings.PHONE}){headings.COLON}((?:{_AREA} {_LOCAL}|\d{{5,12}}){_END}{_EXTENSION})"
            rf"(?![ -]\d{{3}}|{_UNIT})",
        ),
        ("phone", rf"(?<![\da-z*-])({COUNTRY_CODE}?1[3-9]\d{{8}}){_END}(?![ -]\d)"),  # a digit short
        ("phone", r"(?<![^ ,;\n])(95\d{3})(?![^ ,;。\n])"),
    ]
]


def find_numbers(text: str) -> list[LabelledSpan]:
    """Each `phone` and `idcard`, in order and without overlaps."""
    if not _MAY_HOLD_NUMBER.search(text):
        return []
    rest, found = fold(text), []
    for label, pattern in _RULES:
        spans = [match.span(1) for match in pattern.finditer(rest)]
        if not spans:
            continue
        if label:
            found += [(start, end, label) for start, end in spans]
        rest = _overwrite(rest, spans)
        if not _MAY_HOLD_NUMBER.search(rest):
            break
    return sorted(found)


def _overwrite(text: str, spans: list[tuple[int, int]]) -> str:
    parts: list[str] = []
    position = 0
    for start, end in spans:
        parts += text[position:start], _TAKEN * (end - start)
        position = end
    return "".join(parts) + text[position:]


_WITH_EXTENSION = re.compile(rf"(.{{5,}}?)(?:{EXTENSION_WORD}|[#,])(\d+)", re.DOTALL)
_WHOLE_MOBILE = re.compile(rf"{COUNTRY_CODE}?(1(?:[ .-]{{0,2}}[\d*x×]){{10}})(?:-(\d{{3,4}}))?")
_MOBILE_GAPS = str.maketrans("", "", " .-")


def normal_phone(written: str) -> str:
    """A mobile as bare digits and any other number as written, in half-width characters. An extension follows a -."""
    if len(written) == 11 and written.isdigit() and written.isascii():
        return written
    number, extension = fold(written), None
    if match := _WITH_EXTENSION.fullmatch(number):
        number, extension = match.groups()
    if (match := _WHOLE_MOBILE.fullmatch(number)) and not match[1].startswith("10"):  # +86 10 is Beijing
        number, extension = match[1].translate(_MOBILE_GAPS), extension or match[2]
    return f"{number}-{extension}" if extension else number
