"""The rules that take a division's name apart: its suffix, its stem and its short forms."""

import re

PROVINCE, CITY, DISTRICT, TOWN = LEVELS = ("province", "city", "district", "town")
RANKS = {level: rank for rank, level in enumerate(LEVELS)}

_PEOPLES = (
    "汉 蒙古 回 藏 维吾尔 苗 彝 壮 布依 朝鲜 满 侗 瑶 白 土家 哈尼 哈萨克 傣 黎 傈僳 佤 畲 高山 拉祜 水 东乡 纳西 景颇 "
    "柯尔克孜 土 达斡尔 仫佬 羌 布朗 撒拉 毛南 仡佬 锡伯 阿昌 普米 塔吉克 怒 乌孜别克 俄罗斯 鄂温克 德昂 保安 裕固 京 "
    "塔塔尔 独龙 鄂伦春 赫哲 门巴 珞巴 基诺 各 民"
)
_LONG_PEOPLES = "|".join(people for people in _PEOPLES.split() if len(people) > 1)
_INITIALS = "".join(people[0] for people in _PEOPLES.split())  # one test spares most names a hundred
_PEOPLE = f"(?:(?=[{_INITIALS}])(?:(?:{_PEOPLES.replace(' ', '|')})族|{_LONG_PEOPLES}))"
_ETHNIC = re.compile(f"(.{{2,}}?){_PEOPLE}*(?:自治(区|州|县|旗)|(?<=族)(区|乡|镇|苏木|街道))")
_SUFFIXES = "特别行政区|街道办事处|街道办|区公所|办事处|街道|苏木|地区|新区|林区|矿区|特区|[省市州盟区县旗镇乡]"
_SUFFIX = re.compile(f"(.+?)({_SUFFIXES})")
_BANNER = re.compile("(.).+?([左右]?)翼?([前中后左右]旗)")
_GENERIC_STEMS = frozenset(
    ["城区", "矿区", "郊区", "市区", "新区", "市中", "开发区", "中心", "高新", "经开", "工业园区"]
)
# Real counties bear these names, but people also write them for a part of any city.
_GENERIC_NAMES = frozenset(
    [
        "城区",
        "郊区",
        "矿区",
        "市区",
        "市郊区",
        "市中区",
        "东区",
        "西区",
        "南区",
        "北区",
        "中区",
        "新区",
        "新城区",
        "老城区",
        "新市区",
        "港口区",
    ]
)

# What may follow a stem in a text. The last group that matched is the plain suffix.
ENDING = re.compile(f"(?:{_PEOPLE}*族?自治([区州县旗])|{_PEOPLE}*族?({_SUFFIXES}))")
ZONE_ENDING = re.compile(
    "(?:国家级?|省级|经济|技术|高新|[高新]|产业|工业|科技|循环|化工|综合|生态|旅游|风景|临港|现代|农业"
    "|城乡一体化){0,4}(?:开发区|经开区|(?:工业|产业|科技)(?:园区?|区)|[园新]区|新城"
    "|(?:示范|管理|保税|集聚|集中|度假|名胜|风景|实验)区)"
)

# Customary names that no rule gives.
_CUSTOMARY = {
    "内蒙古自治区": ("内蒙",),
    "西双版纳傣族自治州": ("版纳", "版纳州"),
    "博尔塔拉蒙古自治州": ("博州",),
    "巴音郭楞蒙古自治州": ("巴州",),
    "克孜勒苏柯尔克孜自治州": ("克州",),
    "锡林郭勒盟": ("锡盟",),
    "阿拉善盟": ("阿盟",),
    "呼和浩特市": ("呼市",),
    "乌鲁木齐市": ("乌市",),
    "前郭尔罗斯蒙古族自治县": ("前郭", "前郭县"),
    "喀喇沁左翼蒙古族自治县": ("喀左", "喀左县"),
    "杜尔伯特蒙古族自治县": ("杜蒙", "杜蒙县"),
    "塔什库尔干塔吉克自治县": ("塔县",),
    "察布查尔锡伯自治县": ("察县",),
    "和布克赛尔蒙古自治县": ("和丰县",),
    "莫力达瓦达斡尔族自治旗": ("莫旗",),
    "达尔罕茂明安联合旗": ("达茂旗",),
    "伊金霍洛旗": ("伊旗",),
    "准格尔旗": ("准旗",),
    "达拉特旗": ("达旗",),
    "克什克腾旗": ("克旗",),
    "东乌珠穆沁旗": ("东乌旗",),
    "西乌珠穆沁旗": ("西乌旗",),
    "鄂温克族自治旗": ("鄂温克", "鄂温克旗"),
    "杨陵区": ("杨凌", "杨凌区"),
    "东乡族自治县": ("东乡", "东乡县"),
}
# In these the last two characters are the suffix. In 万柏林区 and 清新区 only the last is.
_LONG_SUFFIXED = frozenset(["神农架林区", "峰峰矿区", "井陉矿区", "鹰手营子矿区", "白云鄂博矿区"])


def split_name(name: str) -> tuple[str, str]:
    """The stem and the plain suffix: 兰坪白族普米族自治县 gives 兰坪 and 县. A name with no suffix is all stem."""
    if "族" not in name and "自治" not in name and len(name) > 2:  # most of the table, so spare it the patterns
        if name[-1] in "镇乡县市省" or (name[-1] == "区" and name[-2] not in "政地新林矿特"):
            return name[:-1], name[-1]
        if name[-2:] == "街道":
            return name[:-2], "街道"
    if ("族" in name or "自治" in name) and (match := _ETHNIC.fullmatch(name)):
        return match[1], match[2] or match[3]
    match = _SUFFIX.fullmatch(name)
    if match is None:
        return name, ""
    stem, suffix = match.groups()
    overreaches = name not in _LONG_SUFFIXED if suffix in ("林区", "矿区") else len(stem) == 1
    if overreaches and len(suffix) == 2 and suffix[1] == "区":
        return name[:-1], "区"
    return stem, suffix


def can_stand_bare(stem: str) -> bool:
    """Whether a stem names its place without the suffix. 忠 and 市中 do not."""
    return len(stem) > 1 and stem not in _GENERIC_STEMS


def is_generic(name: str) -> bool:
    return name in _GENERIC_NAMES


def short_names(name: str) -> tuple[str, ...]:
    """What people write for a full name, the bare stem first: 延边 and 延边州 for 延边朝鲜族自治州."""
    stem, suffix = split_name(name)
    found = []
    if can_stand_bare(stem):
        found += [stem, stem + suffix] if suffix != "区" or "自治" not in name else [stem]
        if "自治" in name:
            found.append(stem + name[name.index("自治") :])
    return tuple(short for short in dict.fromkeys([*found, *nicknames(name)]) if short != name)


def nicknames(name: str) -> tuple[str, ...]:
    """The short names that are not just the stem with a suffix: 呼市, or 科左中旗 for 科尔沁左翼中旗."""
    if name[-1:] == "旗" and len(name) > 4 and (banner := _BANNER.fullmatch(name)):
        return tuple(short for short in ("".join(banner.groups()), name.replace("翼", "")) if short != name)
    return _CUSTOMARY.get(name, ())
