"""Tells when the only name that an address has in common with the table does not mean that division."""

import re

from ..normalize import fold
from .index import NameIndex
from .names import TOWN

_COUNTRIES = (
    "韩国|朝鲜|日本|越南|泰国|缅甸|老挝|柬埔寨|新加坡|马来西亚|菲律宾|印度|印尼|蒙古国|俄罗斯|美国|加拿大|墨西哥|巴西"
    "|英国|法国|德国|意大利|西班牙|荷兰|瑞士|澳大利亚|澳洲|新西兰"
)
_FOREIGN_CITIES = "首尔|釜山|仁川|大邱|东京|大阪|横滨|名古屋|神户|札幌|福冈"  # whose wards have Chinese namesakes
# These match the text up to a name, and the name's first character: 大阪市北区 seems to hold 市北区.
_ABROAD = re.compile(rf"(?:{_COUNTRIES}|{_FOREIGN_CITIES}) ?(?:\w{{0,7}}(?<!超)(?:[市都府道州县郡省] ?\w?\w|市)|\w)$")
_ANY_CITY = re.compile(r"([一-鿿]{1,4}[^\W\d超夜城都本我该全上门菜集股在到])市 ?[^\W场]?\w$")
_DISH = re.compile("(?<![省市区镇])(?:小吃|小面|拉面|米粉|米线|螺蛳粉|牛肉[面汤]|烧烤|烤鸭|火锅)(?![街城]|广场|一条街)")
_LOOK_BACK = 16


def is_elsewhere(index: NameIndex, text: str, start: int, end: int) -> bool:
    """Whether the name follows a country or a city that the table lacks, or opens a dish's name, as in 沙县小吃."""
    if _DISH.match(text, end):
        return True
    if start == 0:
        return False
    before = fold(text[max(start - _LOOK_BACK, 0) : start + 1])
    if _ABROAD.search(before):
        return True
    city = _ANY_CITY.search(before)
    stems = [city[1][skipped:] for skipped in range(len(city[1]) - 1)] if city else []
    return bool(stems) and all(entry.level == TOWN for stem in stems for entry in index.by_stem.get(stem, ()))
