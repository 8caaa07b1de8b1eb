"""The number of a numbered element, in one spelling."""

import re
import unicodedata
from functools import lru_cache

from .normalize import fold

NUMERALS = "零〇一二两三四五六七八九十百千壹贰叁肆伍陆柒捌玖拾幺"
CIRCLED = "①-⒛❶-❿➀-➓㈠-㈩㊀-㊉㉑-㉟㊱-㊿"
_CAPITALS = str.maketrans("〇两壹贰叁肆伍陆柒捌玖拾幺", "零二一二三四五六七八九十一")
_DIGIT = "[一二三四五六七八九]"
_COUNTED = re.compile(rf"(?:{_DIGIT}千零?)?(?:{_DIGIT}百零?)?(?:{_DIGIT}?十)?{_DIGIT}?|[零{_DIGIT[1:-1]}]{{1,8}}")
_NUMERAL = re.compile(f"[{NUMERALS}]+")
_DASH = re.compile(r"(?<=\d)(?:[一~_]|--)(?=\d)")
_CIRCLED = re.compile(rf"(\d?)([{CIRCLED}]+)(?=(\d?))")
_LEADING_ZEROS = re.compile(r"(?<![\d.])0+(?=\d)")
_BASEMENT = re.compile(r"^(?:负|地下|b(?=\d))")
_UNITS = {
    "roadno": "号院|号大院|号|#|no\\.?",
    "houseno": "号公寓|号厂房|号库|号院|[号#栋幢座楼塔]",
    "cellno": "单元?|号?[门梯]|号",
    "floorno": "[楼层]|(?<=\\d)f|^[fl](?=\\d)",
    "roomno": "房间|寝室|宿舍|办公室|商铺|铺位|门面|门市|店面|档口|摊位|柜台|底商|单元|[室房户号#铺档店]",
    "village_group": "村民小组|小组|[组队社]",
    "detail": "[室房号]$",
}
_NOISE = {label: re.compile(rf"{units}|[第() ]") for label, units in _UNITS.items()}
_DISTANCE = re.compile(r"(\d{1,9}(?:\.\d{1,3})?) ?(公里|千米|km|米|m)")


def element_value(label: str, text: str) -> str | None:
    """五号楼, 5#楼 and 05栋 give "5"; 负一层 gives "-1", and a distance its metres. `None` for other labels."""
    if label == "distance":
        return _metres(fold(text))
    if label not in _NOISE:
        return None
    value = _NUMERAL.sub(lambda numeral: to_digits(numeral[0]), plain_numbers(fold(text)))
    if label == "floorno":
        value = _BASEMENT.sub("-", value).replace("首", "1")
    # A unit between two numbers still parts them: 8号2 is not 82.
    value = re.sub(r"(?<=\d)\n+(?=\d)", "-", _NOISE[label].sub("\n", value)).replace("\n", "")
    return without_leading_zeros(value).upper() or None


def _metres(folded: str) -> str | None:
    match = _DISTANCE.search(_NUMERAL.sub(lambda numeral: to_digits(numeral[0]), folded.replace("千米", "公里")))
    return match and str(round(float(match[1]) * (1 if match[2] in "米m" else 1000)))


def plain_numbers(folded: str) -> str:
    """3一1一502 as 3-1-502, and ③ as 3."""
    return _DASH.sub("-", _CIRCLED.sub(_uncircled, folded))


def _uncircled(match: re.Match[str]) -> str:
    """A circle parts its number from the next: ③2 is not 32."""
    before, circled, after = match.groups()
    numbers = "-".join(str(int(unicodedata.numeric(character))) for character in circled)
    return before + "-" * len(before) + numbers + "-" * len(after)


def without_leading_zeros(text: str) -> str:
    return _LEADING_ZEROS.sub("", text)


def to_digits(numeral: str) -> str:
    """一百零五 and 一零五 as 105. Numerals that make no one number stay as they are."""
    plain = numeral.translate(_CAPITALS)
    return _convert(plain) if _COUNTED.fullmatch(plain) else numeral


@lru_cache(maxsize=4096)
def _convert(numeral: str) -> str:
    from cn2an import cn2an  # its import takes a seventh of a second, and parsing does not need it

    try:
        return str(cn2an(numeral, "normal"))
    except ValueError:
        return numeral
