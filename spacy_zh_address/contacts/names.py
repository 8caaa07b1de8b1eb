"""Rules for the recipient's name: a heading, a phone number beside it and a surname all tell."""

import re
from collections.abc import Iterator
from itertools import islice

from ..elements import NOT_PLACES, Element
from . import headings, surnames
from .spans import Tagged

_REACH = 120  # in characters, between a name and the phone of the same order
_GUESS = 0.6  # the confidence of a name that only its shape and position show
# The confidence that a name needs by itself, by whether it looks like one and whether it touches a place.
_NEEDED_WITHOUT_PHONE = {(True, False): 0.6, (True, True): 0.8, (False, False): 0.9, (False, True): 0.99}

_COMPOUND = surnames.COMPOUND.replace(" ", "|")
_SURNAME = f"(?:{_COMPOUND}|[{surnames.COMMON}{surnames.USUAL}{surnames.RARE}])"
_TITLE = "先生|女士|小姐|老师|经理|师傅|同学|医生|主任|老板|阿姨"
_PLACE_ENDINGS = (
    "省市区县镇乡村路街道巷弄号栋幢座楼层室房厅馆店厂场院校部处所局行司库站口门旁边侧面近内里苑园城寓厦舍铺台柜期组队社"
    "府湾郡阁坊屯庄"
)
_LEADS_IN = "找给转寄叫是写交人名者方系发到送和收"
_PERSON = re.compile(rf"{_SURNAME}[一-鿿*]{{1,2}}(?:{_TITLE})?|[小老阿][一-鿿]|[一-鿿]{{1,3}}(?:{_TITLE})|.+·.+")
_FULL_NAME = re.compile(rf"{_SURNAME}[一-鿿]{{1,3}}(?<![{_PLACE_ENDINGS}])")
_PLAIN_SURNAME = f"(?:{_COMPOUND}|[{surnames.COMMON}{surnames.USUAL}])"
_PLAIN_NAME = re.compile(rf"{_PLAIN_SURNAME}[一-鿿]{{1,2}}(?<![{_PLACE_ENDINGS}])")
_PLAIN_NAME_AFTER_PLACE = re.compile(rf"(?<=.[{_PLACE_ENDINGS}\d]){_PLAIN_NAME.pattern}$")
_SURNAME_AFTER_DIGIT = re.compile(rf"\d{_SURNAME}(?<![{_PLACE_ENDINGS}单米元])")
_FULL_NAME_ALONE = re.compile(rf"(?<![一-鿿]){_PLAIN_NAME.pattern}(?<![{_LEADS_IN}在于往至自从])$")
_FINAL = re.compile(r" ?\(?收(?![一-鿿])")
_ABOVE_DOORS = ("prov", "city", "district", "town", "community", "road")
_RANKS = {"prov": 0, "city": 1, "district": 2, "town": 2}  # an address is complete without its town
_NAME_THEN_WORDS = re.compile(
    rf"[ ,]{{0,2}}(({_PLAIN_SURNAME}(?:{_TITLE})?)|{_PLAIN_NAME.pattern})[ ,]{{1,2}}([一-鿿]+?)收?(?![一-鿿])"
)
_WORD = re.compile(
    rf"(?<![一-鿿a-z])((?<![^ ,\n]){_PLAIN_SURNAME}(?<![{_PLACE_ENDINGS}])|[一-鿿]{{2,4}}?"
    r"|[a-z]{2,12}(?: [a-z]{2,12})?(?![\d.@]))收?"
    r"(?![一-鿿a-z]| ?:| ?[x×*]?\d{1,2}(?![\d*]))"  # neither a heading nor goods with a quantity
)
_LATIN = re.compile(r"[a-z][a-z .'-]+")
_HEADED = re.compile(
    rf"(?:{headings.NAME})(?: ?[:\]/=] {{0,3}}| {{1,3}}|[是为叫写]?(?={_SURNAME}[一-鿿]{{1,2}}(?![一-鿿])))"
    rf"(?!{headings.ANY.pattern})([一-鿿]{{2,8}}(?:·[一-鿿]{{1,8}}?){{1,2}}|[一-鿿][一-鿿*]{{0,3}}?)"
    rf"(?=收?(?:[ \n,;。、/|(\[\d+]|\Z)|{headings.ANY.pattern})"
)
_NOT_A_NAME = re.compile(
    r"[无略]|同上|本人|不详|未知|.*(?:[省市区县]|信息|如下|错误|为空|不对|付款|发货|快递|包邮|到付|自提|谢谢)"
    rf"|{headings.ANY.pattern}|中国|[你您]好|在吗|亲爱的|好的|老板|微信|号码|传真|客服|前台|门卫|售后|仓库"
    r"|门牌|房[间号]|商品|金额|单价|时间|应付|支付|印花|[黑白红蓝黄米金银花]色"
)
_AFTER_HEADING = headings.ending(headings.NAME + "|收:|name")
_RECEIVES = re.compile(rf" {{0,2}}\(?(?:收|{_TITLE})")
_CORE = re.compile(r"[\w*](?:.*?[\w*.])?(?=(?:(?<=..)[收吧啊哦呀])?[^\w*.]*$)", re.DOTALL)


def looks_like_name(folded: str) -> bool:
    return _PERSON.fullmatch(folded) is not None


def part_names(tagged: Tagged) -> None:
    """Cut in two a name and the words after it that the tagger took for one element: 刘 周末不收."""
    tagged.elements = [part for element in tagged.elements for part in _parts(tagged, element)]


def _parts(tagged: Tagged, element: Element) -> list[Element]:
    label, start, end, _, confidence = element
    match = _NAME_THEN_WORDS.match(tagged.folded, start, end + _REACH) if label in ("name", "other") else None
    if not match or match.start(3) >= end:
        return [element]
    name = tagged.element((*match.span(1), "name"), _GUESS)
    if label == "name":  # 刘 德华 is one name
        return [name] if len(match[3]) > 2 or _NOT_A_NAME.fullmatch(match[3]) else [element]
    # Many first words of a note look like a full name: 周末, 白天.
    is_likely = match[2] is not None or (len(match[1]) == 3 and confidence < 0.8)
    is_by_phone = any(other.label == "phone" for other in tagged.within(start - 3, start))
    if (
        is_likely
        and is_by_phone
        and all(other.label != "name" for other in tagged.within(start - _REACH, end + _REACH))
    ):
        return [name, tagged.element((match.start(3), end, "other"), confidence)]
    return [element]


def correct_names(tagged: Tagged) -> None:
    checked = [_checked(tagged, element) for element in tagged.elements if element.label == "name"]
    tagged.elements = [element for element in tagged.elements if element.label != "name"]
    tagged.overlay(filter(None, checked))
    tagged.overlay(_headed(tagged))
    phones = (element for element in tagged.elements if element.label == "phone")
    tagged.overlay(filter(None, (_missing_name(tagged, phone) for phone in phones)))
    if len(tagged.text) <= _REACH and all(element.label != "name" for element in tagged.elements):
        tagged.overlay(islice(_name_touching_address(tagged), 1))


def _checked(tagged: Tagged, name: Element) -> Element | None:
    """The name with its edges mended, or a place where nothing but the tagger says that it is a name."""
    folded, (_, start, end, _, confidence) = tagged.folded, name
    around = tagged.within(start - _REACH, end + _REACH)
    if (
        any(element.label in ("phone", "idcard") for element in around)
        or headings.follows(_AFTER_HEADING, folded, start)
        or _RECEIVES.match(folded, end)
    ):
        return _mended(tagged, name)
    touches_place = any(element.label not in NOT_PLACES for element in tagged.within(start - 1, end + 1))
    is_likely = looks_like_name(folded[start:end]) or _LATIN.fullmatch(folded, start, end) is not None
    if confidence >= _NEEDED_WITHOUT_PHONE[is_likely, touches_place]:
        return _mended(tagged, name)
    is_by_place = any(element.label not in NOT_PLACES for element in tagged.within(start - 2, end + 2))
    return name._replace(label="poi", confidence=round(min(confidence, 1 - confidence), 4)) if is_by_place else None


def _mended(tagged: Tagged, name: Element) -> Element:
    """Without a symbol or a particle at its edge, and with a rare character that the tagger left out."""
    folded, (_, start, end, _, confidence) = tagged.folded, name
    if core := _CORE.search(folded[start:end]):
        start, end = start + core.start(), start + core.end()
    if end - start == 1 and _is_stranded(tagged, end, step=1) and folded[end] != "收":
        end += 1
    if end - start <= 2 and start and _is_stranded(tagged, start - 1, step=-1) and folded[start - 1] not in _LEADS_IN:
        start -= 1
    return name if (start, end) == (name.start, name.end) else tagged.element((start, end, "name"), confidence)


def _is_stranded(tagged: Tagged, position: int, *, step: int) -> bool:
    """Whether a Chinese character with no label stands alone here, or a surname that ends a door's number."""
    if step < 0 < position and _SURNAME_AFTER_DIGIT.match(tagged.folded, position - 1):
        return True

    def is_loose(at: int) -> bool:
        return at >= 0 and "一" <= tagged.folded[at : at + 1] <= "鿿" and not tagged.within(at, at + 1)

    return is_loose(position) and not is_loose(position + step)


def _headed(tagged: Tagged) -> Iterator[Element]:
    for match in _HEADED.finditer(tagged.folded):
        start, end = match.span(1)
        found = tagged.within(start, end)
        # A longer name may hold a space or a digit.
        is_known = any(other.label == "name" and other.start == start and other.end >= end for other in found)
        if not is_known and not _NOT_A_NAME.fullmatch(match[1]):
            yield tagged.element((start, end, "name"), 1.0)


def _missing_name(tagged: Tagged, phone: Element) -> Element | None:
    """An order with a phone number nearly always has a name: the word that is most like one, if any is."""
    start, end = max(phone.start - _REACH, 0), phone.end + _REACH
    around = tagged.within(start, end)
    if any(element.label == "name" for element in around):
        return None
    spans = [match.span(1) for match in _WORD.finditer(tagged.folded, start, end)]
    spans = [span for span in spans if _is_free_name(tagged, *span, phone, around)]
    before = tagged.within(phone.start - 5, phone.start)
    if not spans and before and before[-1].label not in NOT_PLACES:  # with no label, between the address and the phone
        word = _PLAIN_NAME.fullmatch(tagged.folded, before[-1].end, phone.start)
        spans = [word.span()] if word and not _NOT_A_NAME.fullmatch(word[0]) else []
    if not spans:
        spans = list(_name_ending_address(tagged, around))
    if not spans:
        return None
    start, end = min(spans, key=lambda span: max(phone.start - span[1], span[0] - phone.end))
    return tagged.element((start, end, "name"), _GUESS)


def _is_free_name(tagged: Tagged, start: int, end: int, phone: Element, around: list[Element]) -> bool:
    """Whether a word between separators is a name: it has no label, or the address is whole without it."""
    word, found = tagged.folded[start:end], tagged.within(start, end)
    distance = max(phone.start - end, start - phone.end)
    if distance > 8 or _NOT_A_NAME.fullmatch(word):
        return False
    if not found:
        if distance <= 2 and (len(word) == 1 or (start == 0 and len(word) > 2)):
            return True
        return looks_like_name(word) and (distance <= 3 or _PLAIN_NAME.fullmatch(word) is not None)
    if distance > 3 or any(element.label in NOT_PLACES for element in found) or word[-1] in _PLACE_ENDINGS:
        return False
    others = [element for element in around if element.label not in NOT_PLACES and element not in found]
    is_cut_off = all((element.start < phone.start) != (start < phone.start) for element in others)
    has_division = any(element.label in ("prov", "city", "district") for element in others)
    return len(word) < 4 and has_division and (is_cut_off or _is_spare_division(word, found[0], others))


def _is_spare_division(word: str, found: Element, others: list[Element]) -> bool:
    """Whether a short division name ends an address that has a street and has passed that level already."""
    if found.label not in _RANKS or others[-1].label in _RANKS or others[-1].end > found.start:
        return False
    ranks = [_RANKS[element.label] for element in others if element.label in _RANKS]
    is_repeated = any(element.text.startswith(found.text) for element in others if element.label in _RANKS)
    return min(ranks) <= _RANKS[found.label] <= max(ranks) and (looks_like_name(word) or not is_repeated)


def _name_touching_address(tagged: Tagged) -> Iterator[Element]:
    """A name that runs into the province or city which opens an address, or one that stands before a final 收."""
    folded, places = tagged.folded, [element for element in tagged.elements if element.label not in NOT_PLACES]
    top = next((element for element in places[:2] if element.label in ("prov", "city")), None)
    if top and (word := _FULL_NAME_ALONE.search(folded, 0, top.start)) and not _NOT_A_NAME.fullmatch(word[0]):
        found = tagged.within(*word.span())
        is_misread = len(found) == 1 and top.label == "prov" and found[0].confidence < 0.9 and found[0].text != top.text
        if not found or (is_misread and any(element.label == "phone" for element in tagged.elements)):
            yield tagged.element((*word.span(), "name"), _GUESS)
    if len(places) > 1 and _FULL_NAME.fullmatch(folded, *places[-1][1:3]) and _FINAL.match(folded, places[-1].end):
        yield places[-1]._replace(label="name", confidence=_GUESS)


def _name_ending_address(tagged: Tagged, around: list[Element]) -> Iterator[tuple[int, int]]:
    """A name that the tagger took for the last place, or for the end of it."""
    places = [element for element in around if element.label not in NOT_PLACES]
    if len(places) < 2 or places[-1].label in _ABOVE_DOORS or places[-1].label == "assist":
        return
    before, last = places[-2:]
    word = tagged.folded[last.start : last.end]
    # After a town or a road, a short word is more often a village or a shop.
    if before.label not in _ABOVE_DOORS and _FULL_NAME.fullmatch(word):
        is_plain = _PLAIN_NAME.fullmatch(word) and (len(word) == 3 or word[0] in surnames.COMMON)
        if is_plain or last.confidence < 0.8:
            yield last.start, last.end
    elif match := _PLAIN_NAME_AFTER_PLACE.search(word):
        yield last.start + match.start(), last.end
