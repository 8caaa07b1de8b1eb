"""Regular expressions over masked text, in which every digit is 0 and every Latin letter a."""

import re

_NUMBER = "[0a零一二三四五六七八九十百]{1,8}"


def _labelled(**patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(f"(?P<{label}>{pattern})" for label, pattern in patterns.items()))


# These come before the dictionary, which would cut them short.
NUMBERED = _labelled(
    roadno="(?<=[路街道巷段])0{1,6}(?:-0{1,4})?号(?![楼门])",
    detail="0{1,4}(?:-0{1,4}){2,3}(?![0号])",
    houseno=f"{_NUMBER}(?:号楼|#楼|[栋幢座])",
    cellno=f"{_NUMBER}单元",
    floorno=f"{_NUMBER}[楼层]",
    roomno="a?0{2,4}[室房]",
    distance="0{1,5}米",
)

# These fill the gaps that the dictionary leaves: a name is known by its ending.
NAMED = _labelled(
    devzone=r"\w{0,8}?(?:开发区|工业园?区|(?:工业|科技|产业)园)",
    town=r"\w{2,4}?(?:街道|镇|乡)",
    road=r"\w{0,6}?(?:大道|路|街|巷|弄|胡同)",
    community=r"\w{0,4}?(?:社区|(?<!新)村)",
    poi=r"\w{1,30}",
)
