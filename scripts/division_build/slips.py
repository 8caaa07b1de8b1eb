"""Which characters are mistyped for which: those that sound alike, and those that look alike."""

import re
from collections import defaultdict

from pypinyin import Style, pinyin

from .sources import Sources

_BLURRED = re.compile("(?<=[zcs])h|(?<=n)g$")  # much of the country says zh as z, and ng as n


def find_slips(sources: Sources, names: list[str]) -> dict[str, list[str] | dict[str, str]]:
    used = set("".join(names))
    typed = {chr(code) for code in range(0x4E00, 0xA000) if chr(code).encode("gb2312", "ignore")}
    sounds = defaultdict(set)
    for character in used | typed:
        readings = pinyin(character, style=Style.NORMAL, heteronym=True)[0]
        for reading in readings[:2]:
            sounds[_BLURRED.sub("", reading)].add(character)
    shapes = {
        written: "".join(right for right, _ in alike if right in used)
        for written, alike in sources.quhua("form_similar")["table"].items()
    }
    groups = sorted("".join(sorted(group)) for group in sounds.values() if len(group) > 1)
    return {"sounds": groups, "shapes": {written: rights for written, rights in shapes.items() if rights}}
