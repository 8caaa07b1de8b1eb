"""Word boundaries that an address's elements imply, in GSDSimp's standard, which parts a name from its suffix."""

import re

from spacy_zh_address.normalize import mask
from spacy_zh_address.segmentation.corpus import UNSURE
from spacy_zh_address.training.sample import Sample

_ENDINGS = "小区|花园|家园|公寓|大厦|广场|新村|山庄|花苑|中心|市场|酒店|超市|小学|中学|医院"
_DIVISION = re.compile("([^0a]{2,3}?)(省|市|区|县|镇|乡|街道|新区)?")
_NAME_AND_SUFFIX = {
    **dict.fromkeys(["prov", "city", "district", "town"], _DIVISION),
    **dict.fromkeys(["community", "village_group"], re.compile("([^0a]{2,3}?)(村|社区|新村)")),
    **dict.fromkeys(["poi", "subpoi"], re.compile(f"([^0a]{{2}})({_ENDINGS})")),
    "road": re.compile("([^0a]{2,3}?)([东西南北中一二三四五六七八九]?[路街]|大道|大街|公路|巷)"),
}
_NUMBER_EDGE = re.compile("(?<=[0a])(?=[一-龥])|(?<=[一-龥])(?<!第)(?=[0a])")
_COUNTED = re.compile("(?<=[0a一二三四五六七八九十])(?=(号|栋|幢|单元|层|室|期|组|弄|座)楼?$)")


def partial_words(sample: Sample) -> list[str]:
    """The words, with UNSURE wherever nothing settles a gap between two characters."""
    masked = mask(sample.text)
    gaps = [UNSURE] * (len(masked) + 1)
    for start, end, label in sample.spans:
        pattern = _NAME_AND_SUFFIX.get(label)
        if pattern and (found := pattern.fullmatch(masked, start, end)):
            gaps[start:end] = [""] * (end - start)
            gaps[found.end(1)] = " "
        elif counted := _COUNTED.search(masked, start, end):
            gaps[counted.start()] = " "
        gaps[start] = gaps[end] = " "
    for edge in _NUMBER_EDGE.finditer(masked):
        gaps[edge.start()] = " "
    return "".join(character + gap for character, gap in zip(sample.text, [*gaps[1:-1], ""])).split()
