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
        "123号1层 123号-1层 123号B1层 123号1栋2单元 123号2栋1单元 123号1-2 123号12 123号A座 123号B座 "
        "123号东户 123号西户 123号旁 123号对面 ***号 八一号 八十一号"
    )
    keys = [key_of([*PREFIXES[0], ("桂花路", "road"), (ending, "roadno")]) for ending in endings.split()]
    assert len(set(keys)) == len(keys)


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
