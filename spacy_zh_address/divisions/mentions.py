"""Finds the names of divisions in an address's elements. Labels and boundaries are evidence, and may be wrong."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

from ..elements import DIVISION_RANKS
from ..normalize import INVISIBLE, fold
from .index import ALONE, ANY_LEVEL, CORRECTED, INFERRED, RENAMED, STATED, NameIndex, Readings
from .names import ENDING, RANKS, TOWN, ZONE_ENDING, is_generic
from .rewrite import Clue

UNLABELLED = ""  # the label of a text that is looked up without the tagger's help
LABEL_RANKS = {**DIVISION_RANKS, UNLABELLED: -1}
ZONE_LABEL, VILLAGE_LABEL = "devzone", "community"
LONGEST_ELEMENT = 64  # only the start of a longer one is read

# How a name is written: with its suffix, without, opening a longer name, or as a zone's. A filler names nothing.
SUFFIXED, BARE, PREFIX, ZONE, FILLER = range(5)

# After a place's name, these make it the name of something else, which may be anywhere.
_NAMED_AFTER = re.compile(
    "[东南西北中]?[一二三四五六七八九十]?(?:[路街巷道]|大[道街]|公路|胡同)|大学|学院|银行|大厦|饭店|公园|小吃|村|社区"
)
_SECOND_HALF = re.compile(".{0,3}(?:街道|办事处|[镇乡县旗])|.{0,16}(?:族|自治).?|[省市区州]")
_HUB = re.compile("[东南西北]?(?:火车|高铁|汽车)?站|(?:..)?(?:国际)?机场")  # these do lie where their names say
_ROAD = re.compile("[^与和及0-9]{2,5}(?:路|大道)")
_ANY_NAME = re.compile(".{2,7}?(?:街道|[省市区县镇乡旗州](?![省市区县]))")
COUNTY_LIKE = re.compile("(?<!.).[^小社校园][区县市]")
_FILLER = re.compile(
    "中华人民共和国|中国$|市辖[区县]|(?:省|自治区)?直辖(?:县级行政(?:区划|单位)|县级?|市)?|其[它他]区|新界|香港岛"
)
_STRAY = re.compile("中国|[省市区县]")
_LONGEST_STEM = 18
_MOST_MENTIONS = 16
_CACHE_SIZE = 1 << 13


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


class MentionFinder:
    def __init__(self, index: NameIndex) -> None:
        self.index = index
        self._scan = lru_cache(_CACHE_SIZE)(partial(_scan, index))

    def find(self, clues: Sequence[Clue]) -> list[Mention]:
        """The mentions in order, the longer first. Of the street address, only the first element is read."""
        mentions: list[Mention] = []
        street_elements = 0
        for position, (label, start, end, text) in enumerate(clues):
            if label in LABEL_RANKS:
                is_late = street_elements > 0 or (label == "district" and clues[position - 1][0] == "town")
                is_aside = is_late and (bool(mentions) or label == "town")
            else:
                street_elements += label != ZONE_LABEL
                if street_elements > 1:
                    continue
                is_aside = True
            following = clues[position + 1 : position + 2]
            onward = following[0][3] if following and following[0][1] == end else ""
            for mention in self.scan(label, text, onward if onward and continues(text, onward) else "", is_aside):
                mentions.append(tuple.__new__(Mention, (mention[0] + start, mention[1] + start) + mention[2:]))
        return mentions[:_MOST_MENTIONS]

    def scan(self, label: str, text: str, onward: str, is_aside: bool) -> tuple[Mention, ...]:
        """The mentions that start in one element, counted from its start. They may run on into the next one."""
        return self._scan(label, text[:LONGEST_ELEMENT], onward[:LONGEST_ELEMENT], is_aside)


def continues(text: str, onward: str) -> bool:
    """Whether the next element may change how this one is read: it may finish its name, or make it a road's."""
    if text[-1:] in "省市区县镇乡道":
        return onward[-1:] in "道处镇乡县旗族省市区州" and _SECOND_HALF.fullmatch(onward) is not None
    pattern = _ROAD if text.endswith("街") else _NAMED_AFTER
    return bool(_SECOND_HALF.fullmatch(onward) or pattern.fullmatch(onward))


def _scan(index: NameIndex, label: str, text: str, onward: str, is_aside: bool) -> tuple[Mention, ...]:
    written = text + onward
    if not written.isprintable():  # a zero-width character may stand inside a name
        seen = [offset for offset, character in enumerate(written) if not INVISIBLE.match(character)]
        if len(seen) < len(written):
            visible, size = "".join(written[offset] for offset in seen), sum(offset < len(text) for offset in seen)
            found = _scan(index, label, visible[:size], visible[size:], is_aside)
            return tuple(m._replace(start=seen[m.start], end=seen[m.end - 1] + 1) for m in found)
    scanner = _Scanner(index, label, fold(written), len(text), is_aside)
    position = 0
    while position < len(text):
        position = scanner.read(position)
    return tuple(scanner.found)


class _Scanner:
    """Reads the names with which one element starts. `text` is the element, of length `size`, and what follows."""

    def __init__(self, index: NameIndex, label: str, text: str, size: int, is_aside: bool) -> None:
        self.index, self.label, self.text, self.size, self.is_aside = index, label, text, size, is_aside
        self.is_division = label in LABEL_RANKS
        self.rank = LABEL_RANKS.get(label, -1)
        self.found: list[Mention] = []
        self._name_follows: dict[int, bool] = {}

    def read(self, start: int) -> int:
        """Add what stands at `start`, and return where to go on."""
        text, size = self.text, self.size
        if text[start] == " ":
            return start + 1
        openers = []
        for option in self._options(start):
            if option.end > size:
                if _is_written_out(option):
                    self.found.append(option._replace(is_aside=False))
            elif not option.readings:
                openers.append(option)
            elif not (openers and _is_overshadowed(option, self.index.bare(openers[0].name, -1))):
                return self._add(option)
        if filler := _FILLER.match(text, start, size) or (0 <= self.rank < 3 and _STRAY.match(text, start, size)):
            return self._add(self._mention(start, filler.end(), FILLER, {}))
        unknown = (COUNTY_LIKE.fullmatch if self.is_aside else _ANY_NAME.match)(text, start, size)
        if unknown and (not openers or unknown.end() <= openers[0].end + 2):
            return self._add(self._mention(start, unknown.end(), SUFFIXED, {}))  # perhaps a typo
        return next((self._add(mention) for option in openers if (mention := self._opener(option))), size)

    def _add(self, mention: Mention) -> int:
        self.found.append(mention)
        return mention.end

    def _options(self, start: int) -> Iterator[Mention]:
        """Every known name that starts here, the longest first."""
        text, stems = self.text, self.index.stems
        ways: dict[int, list[tuple[int, str, str]]] = {}  # by where they end: the form, the stem and the suffix
        longest = self.index.openings.get(text[start : start + 2], 1)
        for stop in range(min(len(text), start + longest, start + _LONGEST_STEM), start, -1):
            if (stem := text[start:stop]) not in stems:
                continue
            if ending := ENDING.match(text, stop):
                ways.setdefault(ending.end(), []).append((SUFFIXED, stem, ending[1] or ending[2]))
            elif start == 0 and self._is_subdistrict(stop):
                ways.setdefault(stop + 1, []).append((SUFFIXED, stem, "街"))
            if zone := ZONE_ENDING.match(text, stop, self.size):
                ways.setdefault(zone.end(), []).append((ZONE, stem, ""))
            ways.setdefault(stop, []).append((ZONE if self.index.is_listed_zone(stem) else BARE, stem, ""))
        for end in sorted(ways, reverse=True):
            if option := self._merge(start, end, sorted(ways[end])):
                yield option

    def _merge(self, start: int, end: int, ways: list[tuple[int, str, str]]) -> Mention | None:
        """One mention for a stretch: 景德镇 is a township in full and a city in short."""
        merged = None
        for form, stem, suffix in ways:
            if form == ZONE:
                if not (merged and _is_written_out(merged)) and (found := self.index.zone(self.text[start:end], stem)):
                    return self._mention(start, end, ZONE, found)
            elif option := self._suffixed(start, end, stem, suffix) if form == SUFFIXED else self._bare(start, end):
                if merged:
                    is_firm = merged.is_firm or option.is_firm
                    option = merged._replace(readings=option.readings | merged.readings, is_firm=is_firm)
                merged = option
        return merged

    def _suffixed(self, start: int, end: int, stem: str, suffix: str) -> Mention | None:
        text, name = self.text, self.text[start:end]
        if suffix == "街":
            readings = self.index.subdistrict(stem)
            return self._mention(start, end, SUFFIXED, readings) if readings else None
        if end < self.size and (_NAMED_AFTER.match(text, end) or text.startswith("市场", end - 1)):
            return None
        readings = self.index.suffixed(name, stem, suffix)
        if end > self.size or not self.is_division:  # the tagger saw no name here, so only a real one will do
            readings = {unit: reading for unit, reading in readings.items() if reading.how in (STATED, RENAMED)}
        if self.is_aside and (is_generic(name) or (len(name) == 2 and end < self.size)):
            readings = {unit: reading._replace(needs=ANY_LEVEL) for unit, reading in readings.items()}
        if not readings:
            return None
        return self._mention(start, end, SUFFIXED, readings, not is_generic(name) and self._is_firm(stem, readings))

    def _is_firm(self, stem: str, readings: Readings) -> bool:
        real, is_current = 0, False
        for unit, (_, how, needs) in readings.items():
            if needs == ALONE and how != INFERRED:
                if unit.level != TOWN and how != CORRECTED:
                    return True
                real, is_current = real + 1, is_current or how == STATED
        # Many a county has had a 城关镇 that no table lists.
        return is_current and real < 9 and self.index.is_distinctive(stem)

    def _bare(self, start: int, end: int) -> Mention | None:
        if end - start < 2 or (end != self.size and _NAMED_AFTER.match(self.text, end)):
            return None
        if end > self.size or not self._is_complete(start, end):
            return self._mention(start, end, BARE, {})  # it only opens a longer name
        readings = self.index.bare(self.text[start:end], -1 if self.is_aside else self.rank)
        is_firm = 0 <= self.rank <= 1 and any(RANKS[unit.level] <= 1 for unit in readings)
        return self._mention(start, end, BARE, readings, is_firm) if readings else None

    def _opener(self, bare: Mention) -> Mention | None:
        """A bare name at the start of a longer one, which has to be a zone's or a station's to count alone."""
        text, size = self.text, self.size
        is_zone = bare.start == 0 and (self.label == ZONE_LABEL or _HUB.fullmatch(text, bare.end, size))
        if is_zone and (readings := self.index.zone(text[:size], bare.name)):
            return self._mention(bare.start, bare.end, ZONE, readings)
        if size - bare.end == 1 or _NAMED_AFTER.match(text, bare.end):
            return None
        readings = self.index.prefix(bare.name)
        if bare.end == size and bare.start == 0 and self.label != "road":
            is_place = self.label in ("poi", "subpoi", VILLAGE_LABEL)  # 路口 is a township too, but mostly a crossing
            readings = {u: r for u, r in self.index.lone(bare.name).items() if is_place or u.level != TOWN} | readings
        return self._mention(bare.start, bare.end, PREFIX, readings) if readings else None

    def _is_subdistrict(self, stop: int) -> bool:
        """Whether a 街 is short for 街道, as it is in 石牌街天河路, and not a street."""
        is_last = stop + 1 == self.size and self.text[stop] == "街"
        return is_last and (self.rank == 3 or _ROAD.fullmatch(self.text, self.size) is not None)

    def _is_complete(self, start: int, end: int) -> bool:
        """Whether a bare name stands by itself, as each does in 青海西宁, or only opens a longer one."""
        if end == self.size:
            return self.is_division and not _NAMED_AFTER.fullmatch(self.text, end)
        if start and not self.is_division:
            return False
        if end not in self._name_follows:
            self._name_follows[end] = any(
                _is_written_out(option) or (self.is_division and option.form != ZONE and bool(option.readings))
                for option in self._options(end)
            )
        return self._name_follows[end]

    def _mention(self, start: int, end: int, form: int, readings: Readings, is_firm: bool = False) -> Mention:
        is_aside = self.is_aside or form in (PREFIX, ZONE)
        return tuple.__new__(Mention, (start, end, self.text[start:end], form, self.rank, readings, is_firm, is_aside))


def _is_overshadowed(mention: Mention, longer: Readings) -> bool:
    """Whether a township's bare name is only the start of a larger place's, as 武夷 is of 武夷山."""
    is_township = mention.form == BARE and all(unit.level == TOWN for unit in mention.readings)
    return is_township and any(unit.level != TOWN for unit in longer)


def _is_written_out(mention: Mention) -> bool:
    readings = mention.readings.values()
    return mention.form == SUFFIXED and any(how in (STATED, RENAMED) and needs == ALONE for _, how, needs in readings)
