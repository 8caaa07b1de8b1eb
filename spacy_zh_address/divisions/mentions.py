"""Finds the names of divisions in an address's elements. Labels and boundaries are evidence, and may be wrong."""

import re
import sys
from collections.abc import Sequence
from typing import NamedTuple

from ..elements import Element
from ..normalize import fold
from .index import ALONE, ANY_LEVEL, INFERRED, RENAMED, STATED, NameIndex, Readings
from .names import ENDING, RANKS, TOWN, ZONE_ENDING, is_generic

UNLABELLED = ""  # the label of a text that is looked up without the tagger's help
LABEL_RANKS = {"prov": 0, "city": 1, "district": 2, "town": 3, "devzone": 2, UNLABELLED: -1}

# How a name is written: with its suffix, without, opening a longer name, or as a zone's. A filler names nothing.
SUFFIXED, BARE, PREFIX, ZONE, FILLER = range(5)

_LONGEST_STEM = 18
_LONGEST_ELEMENT = 64  # only the start of a longer element is read
_MOST_MENTIONS = 16
_FILLER = re.compile(
    "中华人民共和国|中国$|市辖[区县]|(?:省|自治区)?直辖(?:县级行政(?:区划|单位)|县级?|市)?|其[它他]区|新界|香港岛"
)
_COUNTRY = "中国"
_ROAD = re.compile("[^与和及0-9]{2,5}(?:路|大道)")
_HUB = re.compile("[东南西北]?(?:火车|高铁|汽车)?站|(?:..)?(?:国际)?机场")
_ANY_NAME = re.compile(".{2,7}?(?:街道|[省市区县镇乡旗州](?![省市区县]))")
# After a place's name, these make it the name of something else, which may be anywhere.
NAMED_AFTER = (
    "[东南西北中]?[一二三四五六七八九十]?(?:[路街巷道]|大[道街]|公路|胡同)|大学|学院|银行|大厦|饭店|公园|小吃|村|社区"
)
_NAMED_AFTER = re.compile(NAMED_AFTER)


class Mention(NamedTuple):
    """A stretch of text that may name a division. Mentions overlap where the text can be cut in two ways."""

    start: int
    end: int
    name: str  # folded
    form: int
    rank: int  # the level of the tagger's label, or -1
    readings: Readings
    is_firm: bool  # a path that cannot explain it is contradicted
    is_aside: bool  # it stands in or after the street address, so it can add to a path but never overturn one


def find_mentions(index: NameIndex, elements: Sequence[Element]) -> list[Mention]:
    """The mentions in order, the longer first. Of the street address, only the first element and divisions are read."""
    street = next((element.start for element in elements if element.label not in LABEL_RANKS), sys.maxsize)
    mentions: list[Mention] = []
    texts = [fold(element.text[:_LONGEST_ELEMENT]) for element in elements]
    for position, element in enumerate(elements):
        text = texts[position]
        is_division = element.label in LABEL_RANKS
        if not is_division and element.start != street:
            continue
        onward = text  # a name that the tagger has cut runs on into the next elements
        for following, more in zip(elements[position + 1 : position + 3], texts[position + 1 :]):
            if following.start == element.start + len(onward):
                onward += more
        is_late = element.start > street or (element.label == "district" and elements[position - 1].label == "town")
        is_aside = not is_division or (is_late and bool(mentions))
        _Scanner(index, element, len(text), onward, is_aside, element.start < street, mentions).scan()
    return mentions


class _Scanner:
    """Reads the names with which one element starts."""

    def __init__(
        self,
        index: NameIndex,
        element: Element,
        size: int,
        text: str,
        is_aside: bool,
        is_head: bool,
        found: list[Mention],
    ) -> None:
        self.index, self.text, self.size, self.found = index, text, size, found
        self.offset, self.is_aside, self.is_head = element.start, is_aside, is_head
        self.is_division = element.label in LABEL_RANKS
        self.is_zone = element.label == "devzone"
        self.rank = LABEL_RANKS.get(element.label, -1)

    def scan(self) -> None:
        position = 0
        while position < self.size and len(self.found) < _MOST_MENTIONS:
            position = self._read(position)

    def _read(self, start: int) -> int:
        """Add what stands at `start`, and return where to go on."""
        text, size = self.text, self.size
        if text[start] == " ":
            return start + 1
        options = self._options(start)
        inside = [option for option in options if option.end - self.offset <= size]
        if crossing := [option for option in options[: len(options) - len(inside)] if _is_written_out(option)]:
            self.found.append(crossing[0]._replace(is_aside=False))
        for option in inside:
            end = option.end - self.offset
            if option.form != BARE or self._is_complete(start, end):
                self.found.append(option)
                return end
        if filler := self._filler(start):
            self.found.append(self._mention(start, filler, FILLER, {}))
            return filler
        if self.is_division and not self.is_aside and (unknown := _ANY_NAME.match(text, start, size)):
            if not inside or unknown.end() - start <= len(inside[0].name) + 2:
                self.found.append(self._mention(start, unknown.end(), SUFFIXED, {}))  # perhaps a typo
                return unknown.end()
        for option in inside:
            end = option.end - self.offset
            if (
                start == 0
                and (self.is_zone or _HUB.fullmatch(text, end, size))
                and (readings := self.index.zone(text[:size], option.name))
            ):
                self.found.append(self._mention(start, end, ZONE, readings))  # 重庆北部新区, 北京南站
                return end
            if not _NAMED_AFTER.match(text, end) and size - end != 1 and (readings := self.index.prefix(option.name)):
                self.found.append(option._replace(form=PREFIX, readings=readings, is_firm=False, is_aside=True))
                return end
        return size

    def _options(self, start: int) -> list[Mention]:
        """Every known name that starts here, the longest first."""
        index, text = self.index, self.text
        options = []
        for stop in range(start + 1, min(len(text), start + _LONGEST_STEM) + 1):
            stem = text[start:stop]
            if stem not in index.stems:
                continue
            if (ending := ENDING.match(text, stop)) and (option := self._suffixed(start, stem, ending)):
                options.append(option)
            if self._is_subdistrict(start, stop) and (readings := index.subdistrict(stem)):
                options.append(self._mention(start, stop + 1, SUFFIXED, readings))
            zone = ZONE_ENDING.match(text, stop, self.size)
            end = zone.end() if zone else stop
            if (zone or index.is_zone(stem)) and (readings := index.zone(text[start:end], stem)):
                options.append(self._mention(start, end, ZONE, readings))
            if readings := index.bare(stem, -1 if self.is_aside else self.rank):
                is_firm = self.is_head and 0 <= self.rank <= 1 and any(RANKS[unit.level] <= 1 for unit in readings)
                options.append(self._mention(start, stop, BARE, readings, is_firm and stop <= self.size))
        options.sort(key=lambda option: (-option.end, option.form))
        return _merge_equals(options)

    def _suffixed(self, start: int, stem: str, ending: re.Match[str]) -> Mention | None:
        end = ending.end()
        name = self.text[start:end]
        readings = self.index.suffixed(name, stem, ending[1] or ending[2])
        if end != self.size or not self.is_division:
            # The tagger saw no name end here, so only a real name will do, and not one that a road is named after.
            if _NAMED_AFTER.match(self.text, end) and end < self.size or self.text.startswith("市场", end - 1):
                return None
            if end > self.size or not self.is_division:
                readings = {unit: reading for unit, reading in readings.items() if reading.how in (STATED, RENAMED)}
        is_vague = is_generic(name)
        if not self.is_head and (is_vague or (len(name) == 2 and end < self.size)):
            readings = {unit: reading._replace(needs=ANY_LEVEL) for unit, reading in readings.items()}
        is_firm = not is_vague and any(r.needs == ALONE and r.how in (STATED, RENAMED) for r in readings.values())
        if is_firm and all(
            unit.level == TOWN or r.how == INFERRED for unit, r in readings.items()
        ):  # many a county has had a 城关镇
            is_firm = self.index.is_distinctive(stem) and any(r.how == STATED for r in readings.values())
        return self._mention(start, end, SUFFIXED, readings, is_firm) if readings else None

    def _is_subdistrict(self, start: int, stop: int) -> bool:
        """Whether 街 is short for 街道, as it is in 石牌街天河路, and not a street."""
        is_whole = start == 0 and stop + 1 == self.size and self.text[stop] == "街"
        return is_whole and (self.rank == 3 or _ROAD.fullmatch(self.text, self.size) is not None)

    def _is_complete(self, start: int, end: int) -> bool:
        """Whether a bare name stands by itself, as each does in 青海西宁, or only opens a longer one."""
        if end == self.size:
            return self.is_division and not _NAMED_AFTER.fullmatch(self.text, end)
        if not self.is_division and (start or end > self.size):
            return False
        return any(
            _is_written_out(option) or (self.is_division and option.end - self.offset == self.size)
            for option in self._options(end)
        )

    def _filler(self, start: int) -> int:
        """The end of what a form puts between two levels, or 0."""
        if filler := _FILLER.match(self.text, start, self.size):
            return filler.end()
        if self.text.startswith(_COUNTRY, start) and self.is_division:
            return start + len(_COUNTRY)
        return start + 1 if self.is_division and self.text[start] in "县市区省" else 0

    def _mention(self, start: int, end: int, form: int, readings: Readings, is_firm: bool = False) -> Mention:
        name, is_aside = self.text[start:end], self.is_aside or form == ZONE
        return Mention(self.offset + start, self.offset + end, name, form, self.rank, readings, is_firm, is_aside)


def _is_written_out(mention: Mention) -> bool:
    return mention.form == SUFFIXED and any(
        r.how in (STATED, RENAMED) and r.needs == ALONE for r in mention.readings.values()
    )


def _merge_equals(options: list[Mention]) -> list[Mention]:
    """One mention for each stretch: 景德镇 is a township in full and a city in short."""
    merged: list[Mention] = []
    for option in options:
        if not merged or merged[-1].end != option.end:
            merged.append(option)
        elif option.form != ZONE and merged[-1].form != ZONE:
            first = merged[-1]
            merged[-1] = first._replace(
                readings=option.readings | first.readings, is_firm=first.is_firm or option.is_firm
            )
        elif not _is_written_out(merged[-1]) and option.form == ZONE:
            merged[-1] = option
    return merged
