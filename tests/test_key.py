from types import SimpleNamespace

import pytest
from cn2an import an2cn
from hypothesis import assume, given
from hypothesis import strategies as st

from spacy_zh_address import Parser, parse
from spacy_zh_address.divisions.resolver import Resolver
from spacy_zh_address.elements import Element

PREFIXES = [
    [("浙江省", "prov"), ("杭州市", "city"), ("富阳区", "district")],
    [("浙江", "prov"), ("杭州", "city"), ("富阳", "district")],
    [("富阳市", "district")],
    [("杭州市", "city"), ("富阳区", "district"), ("浙江省", "prov"), ("富阳区", "district")],
]
UNITS = {
    "roadno": ["号"],
    "houseno": ["号楼", "#楼", "栋", "幢"],
    "cellno": ["单元"],
    "floorno": ["楼", "层", "F"],
    "roomno": ["室", "房", ""],
}
RESOLVER = Resolver()
FULL_WIDTH = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}

doors = st.tuples(st.sampled_from(["桂花路", "五一路", "五十一路"]), *[st.integers(1, 120) for _ in UNITS])


def key_of(pieces):
    """The key of a text that is tagged as given, in (text, label) pieces."""
    text, elements = "", []
    for piece, label in pieces:
        if label:
            elements.append(Element(label, len(text), len(text) + len(piece), piece, 1.0))
        text += piece
    return Parser(SimpleNamespace(tag=lambda _: [elements]), RESOLVER).parse(text).key()


@st.composite
def spellings(draw, door):
    """The door in any spelling, with any contacts, from a tagger that may join two elements or miss one."""
    road, *numbers = door
    below = [(road, "road")]
    for (label, units), number in zip(UNITS.items(), numbers):
        written = draw(st.sampled_from([str, an2cn]))(number) + draw(st.sampled_from(units))
        written = written.translate(FULL_WIDTH) if draw(st.booleans()) else written
        fault = draw(st.sampled_from(["", "", "", "joined", "missed"]))
        if fault == "joined":
            below[-1] = (below[-1][0] + written, below[-1][1])
        else:
            below += [(draw(st.sampled_from(["", "", " "])), ""), (written, "" if fault else label)]
    contacts = [("收件人：", ""), ("李明", "name"), (" ", ""), ("13812345678", "phone"), (" 地址：", "")]
    note = [("，放前台", "other")]
    return (
        draw(st.sampled_from([[], contacts]))
        + draw(st.sampled_from(PREFIXES))
        + below
        + draw(st.sampled_from([[], note]))
    )


@given(doors, st.data())
def test_two_spellings_of_one_door_have_one_key(door, data):
    assert key_of(data.draw(spellings(door))) == key_of(data.draw(spellings(door)))


@given(doors, doors, st.integers(0, len(UNITS)), st.data())
def test_doors_that_differ_in_one_part_have_two_keys(door, other, part, data):
    assume(door[part] != other[part])
    neighbour = (*door[:part], other[part], *door[part + 1 :])
    assert key_of(data.draw(spellings(door))) != key_of(data.draw(spellings(neighbour)))


def test_texts_that_could_be_two_doors_have_two_keys():
    endings = (
        "1-23号 12-3号 123号 1、23号 1.23号 123号甲 123号乙 123号附1号 123号1栋 123栋 123室 "
        "123号1层 123号-1层 123号B1层 123号B2层 123号B1楼 123号①②栋 123号12栋 "
        "123号1栋2单元 123号2栋1单元 123号1-2 123号12 123号A座 123号B座 "
        "123号东户 123号西户 123号旁 123号对面 ***号 八一号 八十一号"
    )
    keys = [key_of([*PREFIXES[0], ("桂花路", "road"), (ending, "roadno")]) for ending in endings.split()]
    assert len(set(keys)) == len(keys)


STREET = [*PREFIXES[0], ("桂花路", "road"), ("96号", "roadno")]


@pytest.mark.parametrize(
    "spellings", ["5栋负一层 5栋B1层 5栋地下1层 5栋b1F 5栋B1楼", "③栋 3栋 ❸号楼 ㈢幢", "⑫-301 12-301 ⑫301"]
)
def test_spellings_of_a_number_have_one_key(spellings):
    assert len({key_of([*STREET, (spelling, "houseno")]) for spelling in spellings.split()}) == 1


@pytest.mark.parametrize(
    "note", ["，送到{}楼", "{}栋301", "放一楼10{}", "送30{}", "{}-2-301", "放{}单元门口", "送到A{}", "改成９{}号"]
)
def test_a_door_in_a_note_stays_in_the_key(note):
    assert key_of([*STREET, (note.format(3), "other")]) != key_of([*STREET, (note.format(4), "other")])


@pytest.mark.parametrize("contact", [[], [("，放前台", "other")], [(" ", ""), ("13812345678", "phone")]])
@pytest.mark.parametrize(
    ("words", "is_kept"), [("，301", True), ("。我住在301", True), ("；门牌301", True), ("；2024-01-05", False)]
)
def test_a_door_with_no_label_stays_in_the_key(contact, words, is_kept):
    assert key_of([*STREET, *contact, (words, "")]) == key_of(STREET) + "301" * is_kept


@pytest.mark.parametrize("note", ["，放一楼药店", "9-18点送", "9:00-18:00", "到付100元", "包装结实一点", "放东门"])
def test_other_notes_do_not(note):
    assert key_of([*STREET, (note, "other")]) == key_of(STREET)


@pytest.mark.parametrize(
    ("street", "before", "digits", "is_kept"),
    [
        (STREET, " ", "120501", True),
        (STREET[3:], " ", "311400", True),
        (STREET, " ", "311400", False),
        (STREET, " 邮编：", "120501", False),
        (STREET, " ", "000000", False),
    ],
)
def test_six_digits_stay_in_the_key_unless_they_are_surely_a_postcode(street, before, digits, is_kept):
    assert key_of([*street, (before, ""), (digits, "postcode")]) == key_of(street) + digits * is_kept


@pytest.mark.parametrize(
    "pair",
    [
        ("朝阳区建国路88号", "北京市朝阳区建国路88号"),
        ("北京市朝阳区人民路1号", "长春市朝阳区人民路1号"),
        ("杭州市富阳区场口镇人民路1号", "杭州市富阳区新登镇人民路1号"),
        ("杭州市文三路1号、文一路2号", "杭州市文三路1号、文一路3号"),
        ("qwerty", "asdf"),
    ],
)
def test_what_is_unsettled_stays_in_the_key(pair):
    assert parse(pair[0]).key() != parse(pair[1]).key()


def test_the_shipped_model_gives_one_key():
    texts = [
        "浙江省杭州市富阳区桂花路96号5号楼2单元301室",
        "杭州富阳市桂花路九十六号五号楼二单元301",
        "李明 13812345678 浙江 杭州 富阳区 桂花路９６号 5#楼 2单元 301，放前台",
        "昨天民警赶到杭州市富阳区桂花路96号5栋2单元301室了解情况。",
    ]
    assert {parse(text).key() for text in texts} == {"浙江省/杭州市/富阳区|桂花路96号5栋2单元301"}
