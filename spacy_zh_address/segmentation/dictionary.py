"""A dictionary as a source of features: each word's part of speech and frequency, in 16 bits."""

import math
from collections import Counter
from pathlib import Path

from ..files import open_text
from ..models.gazetteer import Gazetteer
from ..normalize import mask

LONGEST_ENTRY = 6
TAG_BITS = 6
COMMONEST = 47  # a frequency is stored as twice its binary logarithm, up to this


def read_dictionary(path: str | Path) -> Gazetteer:
    """Lines of a word, its count and its part of speech, as in jieba's dictionaries."""
    entries: dict[str, tuple[int, str]] = {}
    with open_text(path) as lines:
        for number, line in enumerate(lines, 1):
            fields = line.split()
            if not fields:
                continue
            if len(fields) != 3 or not fields[1].isdecimal():
                raise ValueError(f"{path}, line {number}: expected a word, its count and its part of speech.")
            if len(word := mask(fields[0])) <= LONGEST_ENTRY:
                entries[word] = max((max(int(fields[1]), 1), fields[2]), entries.get(word, (0, "")))
    common = Counter(tag for _, tag in entries.values()).most_common((1 << TAG_BITS) - 2)
    tags = {tag: number for number, (tag, _) in enumerate(common, 2)}
    return Gazetteer(
        {
            word: min(round(2 * math.log2(count)), COMMONEST) << TAG_BITS | tags.get(tag, 1)
            for word, (count, tag) in entries.items()
        }
    )
