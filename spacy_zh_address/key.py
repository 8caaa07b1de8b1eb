"""A key that is equal for two spellings of one address, and different for two doors.

Below the divisions the key is made from the text and not from the labels, so that it does not depend on where the
tagger cuts. Merging two doors is the worse error: a rule is here only if what it equates cannot be two doors.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Protocol

from .contacts import headings
from .contacts.postcodes import fits_province
from .elements import NOT_PLACES, Element
from .grouping import split_addresses
from .normalize import fold
from .values import CIRCLED, NUMERALS, plain_numbers, to_digits, without_leading_zeros


class Keyed(Protocol):
    """What the key reads from an `Address`."""

    @property
    def text(self) -> str: ...
    @property
    def elements(self) -> Sequence[Element]: ...
    @property
    def below(self) -> Sequence[Element]: ...
    @property
    def province(self) -> str | None: ...
    @property
    def province_code(self) -> str | None: ...
    @property
    def city(self) -> str | None: ...
    @property
    def district(self) -> str | None: ...
    @property
    def town(self) -> str | None: ...


_REACH = 50  # how much unlabelled text can cling to either end of an address
_FILLER = re.compile(rf"(?:{headings.ANY.pattern})|中国(?!\w)|(?<!\w)收(?!\w)|(?:省份?|城?市|区/?县?|街道):")
_DOOR = rf"[\da-z{NUMERALS}{CIRCLED}甲乙丙丁东南西北中左右前后附之负号栋幢座楼层室房户单元组排区期#*-]"
# How much of the unlabelled text after the last element is the address's, by the kind of text.
_MORE_NUMBERS = rf"(?:[ ,]{{1,2}}{_DOOR}+(?![\w.:*]))*"
_BARE_TAIL = re.compile(rf"[^,;。!?\n]*{_MORE_NUMBERS}")
_ORDER_TAIL = re.compile(rf"[\w#*-]*{_MORE_NUMBERS}")
_PROSE_TAIL = re.compile(f"{_DOOR}*")
_HEAD = re.compile(r"[\w#*-]*")
_AFTER_POSTCODE = headings.ending(headings.POSTCODE)
_DOOR_IN_NOTE = re.compile(
    # A ground floor where parcels are left (放一楼药店) is nobody's door.
    rf"[\da-z{NUMERALS}{CIRCLED}] ?(?!(?<=放[一1])[楼层]|(?<=放[在到][一1])[楼层])"
    r"(?:[号#栋幢座楼层室房户门组排弄]|单元|f(?![a-z]))|[东南西北中左右甲乙丙丁](?:单元|[栋幢座户])"
    # A number with no unit, unless it is a date, a time or an amount.
    r"|(?<![\d:-])(?!20\d\d-)(?:\d{3,6}|\d{1,4}(?:-\d{1,4}){1,4}|[a-wyz]-?\d{1,4})"
    r"(?![\d:点时分年月日天元块个件斤克米-])"
)
_DOOR_ALONE = re.compile(rf"[ ,;。\n]{{1,3}}(?:我?住在?|送到|门牌号?|房间?号)?[: ]{{0,2}}({_DOOR}+)(?![\w.:*])")
# B1楼 is more often a building, unless it stands in one.
_BASEMENT = re.compile(r"(?<![\da-z])b(?=0?[1-5一二三四五] ?(?:层|f(?![a-z])))|(?<=[栋幢座楼厦]) ?b(?=0?[1-5] ?楼)")

_NUMBER = rf"[\d{NUMERALS}]"
_SEPARATORS = re.compile(r"""[\s,;:。、.·/\\|_()\[\]<>《》"'“”‘’!?~-]+""")
_IS_NUMBER = re.compile(_NUMBER).fullmatch
_NUMERAL = re.compile(rf"(\d?)([{NUMERALS}]+)(?=(单元|.?))")
_UNITS = frozenset([*"号#栋幢座楼层室房户门梯组队社排期区段弄巷街路米f-", "单元", ""])
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"第(?=\d)", ""),
        (r"(?<=[路街道巷弄段])(\d+(?:-\d+)?)(?:#(?![楼栋幢])|$)", r"\1号"),
        (r"(?<=[\da-z])(?:[号#][楼栋幢座]栋?|[幢座]|#(?!$)|楼(?=\d+(?:单元|门)))", "栋"),
        (r"(?<=\d)#$", "栋"),
        (r"(?<=\d)(?:楼|f(?![a-z室座栋区]))", "层"),
        (r"地下(?=\d+层)", "负"),
        (r"(?<=[栋元层])(\d{3,4})号$", r"\1"),
        (r"(?<=[\da-z])(?:号?房间?|号?室)$", ""),
        (r"(?<=\d)(?:村民)?小组", "组"),
        (r"交[叉汇界]路?[口处]", "交叉口"),
    ]
]


def address_key(address: Keyed) -> str:
    """The settled divisions by today's names, then a | and the rest in one spelling. Empty where there is neither."""
    divisions = "/".join(filter(None, (address.province, address.city, address.district, address.town)))
    rest = _respell(_unsettled_text(address))
    return f"{divisions}|{rest}" if divisions or rest else ""


def _unsettled_text(address: Keyed) -> str:
    """The places without the settled divisions and the contacts, but with whatever has no label.

    A second address stays in: it may be the end of the first, cut off wrongly.
    """
    text, elements = address.text, list(address.elements)
    places = [element for element in elements if element.label not in NOT_PLACES]
    doors = [element for element in elements if _may_be_door(address, element)]
    kept = sorted(places + doors, key=lambda element: element.start)
    first, last = (kept[0].start, kept[-1].end) if places else (0, len(text))
    # Headings are blanked before the kept elements are put back, so that none is mistaken for one.
    characters = list(fold(text[first:last]))
    for element in elements:
        if first <= element.start < last:
            characters[element.start - first : element.end - first] = " " * len(element.text)
    characters = list(_FILLER.sub(lambda filler: " " * len(filler[0]), "".join(characters)))
    for element in set(places).difference(split_addresses(text, elements)[0]).union(address.below, doors):
        characters[element.start - first : element.end - first] = fold(element.text)

    start = max([first - _REACH, 0] + [element.end for element in elements if element.end <= first])
    stop = min([last + _REACH] + [element.start for element in elements if element.start >= last])
    head = _prefix(_HEAD, _FILLER.split(fold(text[start:first]))[-1][::-1])[::-1]
    # Words that lead straight into an address show prose, which goes on after it as well.
    tail_pattern = _PROSE_TAIL if head else _ORDER_TAIL if len(places) < len(elements) else _BARE_TAIL
    tail = _prefix(tail_pattern, _FILLER.split(fold(text[last:stop]))[0])
    loose = _loose_doors(text, last + len(tail), [element for element in elements if element.start >= last])
    return " ".join([("" if address.province else head) + "".join(characters) + tail, *loose])


def _loose_doors(text: str, end: int, contacts: list[Element]) -> Iterator[str]:
    """Door numbers with no label that stand alone after the address, or after one of its contacts."""
    starts, stops = [contact.end for contact in contacts], [contact.start for contact in contacts]
    for start, stop in zip([end, *starts], [*stops, len(text)]):
        match = _DOOR_ALONE.match(fold(text[start : min(stop, start + _REACH)]))
        if match and _DOOR_IN_NOTE.search(match[1]):
            yield match[1]


def _may_be_door(address: Keyed, element: Element) -> bool:
    """Whether a note holds a door's number, or only their position makes six digits a postcode."""
    if element.label == "other":
        return _DOOR_IN_NOTE.search(fold(element.text)) is not None
    if element.label != "postcode":
        return False
    digits, before = fold(element.text), fold(address.text[max(element.start - _REACH, 0) : element.start])
    return not (digits == "000000" or fits_province(digits, address.province_code) or _AFTER_POSTCODE.search(before))


def _prefix(pattern: re.Pattern[str], text: str) -> str:
    match = pattern.match(text)
    return match[0] if match else ""


def _respell(folded: str) -> str:
    text = _SEPARATORS.sub(_separator, plain_numbers(_BASEMENT.sub("负", folded)))
    text = without_leading_zeros(_NUMERAL.sub(_numeral, text))
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return text


def _separator(match: re.Match[str]) -> str:
    """Nothing, unless it parts two numbers or could be a basement's minus."""
    text, (start, end), marks = match.string, match.span(), match[0].strip()
    if start and _IS_NUMBER(text[start - 1]) and _IS_NUMBER(text[end : end + 1]):
        return marks[0] if marks[:1] in ("、", ".", "/", "~") else "-"
    return "-" if marks.endswith("-") and re.match(r"[1-4][层楼f](?!\d+单元)", text[end : end + 8]) else ""


def _numeral(match: re.Match[str]) -> str:
    """Digits for a numeral that counts something. 五一路 is a name, and is not 五十一路."""
    digit, numeral, unit = match.groups()
    is_spelt_out = len(numeral) > 1 and not set(numeral) & set("十拾百千")
    if unit not in _UNITS or (is_spelt_out and (len(numeral) < 3 or unit not in "号室房")):
        return match[0]
    return digit + "-" * len(digit) + to_digits(numeral)
