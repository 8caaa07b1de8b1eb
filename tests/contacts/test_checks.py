import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address.contacts.fields import check_contacts, read_contacts
from spacy_zh_address.elements import LABELS, Element
from spacy_zh_address.grouping import split_addresses

PHONE = "<phone:13812345678>"
STREET = "<city:杭州市><road:文三路><roadno:8号>"

CORRECTIONS = {
    "a postcode has six digits": (f"{STREET} <postcode:31001>", f"{STREET} 31001"),
    "an order number is no postcode": (f"{STREET} 单号<postcode:310012>", f"{STREET} 单号310012"),
    "nor is a part of a number": (f"{STREET} <postcode:310012>88", f"{STREET} 31001288"),
    "a long number is no phone": (f"{STREET} <phone:202401051234>", f"{STREET} 202401051234"),
    "a postcode after its heading": (f"邮编：<roomno:310012> {STREET}", f"邮编：<postcode:310012> {STREET}"),
    "a postcode at the end": (f"{STREET}<roomno:310012>", f"{STREET}<postcode:310012>"),
    "a name after its heading": (f"收货人：<city:银川> {STREET}", f"收货人：<name:银川> {STREET}"),
    "a heading is no name": (f"收货人：电话：{PHONE}", f"收货人：电话：{PHONE}"),
    "a rare surname": (f"刀<name:建华> {PHONE}", f"<name:刀建华> {PHONE}"),
    "no verb joins a name": (f"找<name:李明> {PHONE}", f"找<name:李明> {PHONE}"),
    "a name without 收": (f"<name:李明收> {PHONE}", f"<name:李明>收 {PHONE}"),
    "a surname in a room": (f"<roomno:117祖><name:艳红>{PHONE}", f"<roomno:117><name:祖艳红>{PHONE}"),
    "a name beside a phone": (f"{STREET}。沈星 {PHONE}", f"{STREET}。<name:沈星> {PHONE}"),
    "a name like a place": (f"<city:金华> {PHONE} {STREET}", f"<name:金华> {PHONE} {STREET}"),
    "the same after the address": (f"{STREET} <city:金华> {PHONE}", f"{STREET} <name:金华> {PHONE}"),
    "a province written last": (f"{STREET} <prov:江苏> {PHONE}", f"{STREET} <prov:江苏> {PHONE}"),
    "a district written last": (f"{STREET} <district:余杭> {PHONE}", f"{STREET} <district:余杭> {PHONE}"),
    "a name with no label": (f"{STREET}<poi:金都>贺小莲{PHONE}", f"{STREET}<poi:金都><name:贺小莲>{PHONE}"),
    "a surname alone": (f"{STREET} 刘 {PHONE}", f"{STREET} <name:刘> {PHONE}"),
    "a note in a name": (f"{STREET} {PHONE} <name:刘 周末不>收", f"{STREET} {PHONE} <name:刘> <other:周末不收>"),
    "a name in a note": (f"{PHONE} <other:刘 本人签收>", f"{PHONE} <name:刘> <other:本人签收>"),
    "a name with a space": (f"{PHONE} <name:刘 德华>收", f"{PHONE} <name:刘 德华>收"),
    "a note with a space": (f"{PHONE} <other:周末 不收件>", f"{PHONE} <other:周末 不收件>"),
    "a landline without its 0": ("<phone:571-88876114>", "<phone:571-88876114>"),
    "a name tagged as a shop": (f"{STREET}<poi:韦书明>{PHONE}", f"{STREET}<name:韦书明>{PHONE}"),
    "a name ending a place": (f"{STREET}<poi:金都花园李明>{PHONE}", f"{STREET}<poi:金都花园><name:李明>{PHONE}"),
    "a name before the city": (f"郝建{STREET}", f"<name:郝建>{STREET}"),
    "a verb before the city": (f"路过在{STREET}", f"路过在{STREET}"),
    "a name before 收": (f"{STREET}<poi:任天野>收", f"{STREET}<name:任天野>收"),
    "a name without symbols": (f"<name:张三+>{PHONE}", f"<name:张三>+{PHONE}"),
    "a desk is no name": (f"前台 {PHONE}", f"前台 {PHONE}"),
    "a building stays one": (f"{STREET}<poi:黄龙楼>{PHONE}", f"{STREET}<poi:黄龙楼>{PHONE}"),
    "no name without a phone": (f"{STREET}<poi:韦书明>", f"{STREET}<poi:韦书明>"),
    "a doubtful name is a place": (f"{STREET}<name 0.5:初心>", f"{STREET}<poi:初心>"),
    "an extension is no room": (f"{PHONE} {STREET}[<roomno:7305>]", f"{PHONE} {STREET}[7305]"),
    "a note after its heading": (f"{STREET} 备注：包装好<other:，不要压>", f"{STREET} 备注：<other:包装好，不要压>"),
    "a note with places in it": (f"{STREET}，放<floorno:一楼><poi:药店>", f"{STREET}<other:，放一楼药店>"),
    "a note cut short": (f"{STREET}<other:，放小区><subpoi:北门>", f"{STREET}<other:，放小区北门>"),
    "放射科 is no note": (f"{STREET}<subpoi:放射科>", f"{STREET}<subpoi:放射科>"),
    "送到 may lead to the address": (f"{PHONE}，送到<poi:阳光花园>", f"{PHONE}，送到<poi:阳光花园>"),
    "a doubtful note is a place": (f"{STREET}<other 0.4:(东院)>", f"{STREET}(<subpoi:东院>)"),
    "a stray word in prose": ("咖啡豆的<poi 0.8:国际市场>售价一直很高。", "咖啡豆的国际市场售价一直很高。"),
    "dishes in prose": ("我们今天去吃了<city:兰州>拉面和<poi 0.6:北京烤鸭>。", "我们今天去吃了兰州拉面和北京烤鸭。"),
    "a city's building": (
        "他说的是<city:杭州>城西的<poi 0.6:金都>那一片。",
        "他说的是<city:杭州>城西的<poi:金都>那一片。",
    ),
    "an address in prose": (f"民警随后赶到{STREET}了解情况。", f"民警随后赶到{STREET}了解情况。"),
    "a building after 到": ("民警随后赶到<poi 0.8:国际市场>了解情况。", "民警随后赶到<poi:国际市场>了解情况。"),
    "a doubtful word alone": ("<poi 0.4:国际市场>", "<poi:国际市场>"),
}


@pytest.mark.parametrize(("tagged", "wanted"), CORRECTIONS.values(), ids=range(len(CORRECTIONS)))
def test_corrections(marked, tagged, wanted):
    text, elements = marked(tagged)
    assert [element[:4] for element in check_contacts(text, elements)] == [element[:4] for element in marked(wanted)[1]]


WORDS = [
    *" ，\n：[]收放0",
    "收货人",
    "备注",
    "邮编",
    "李明",
    "13812345678",
    "310012",
    "杭州市",
    "3栋",
    "Tom",
    "😀",
    "\ud800",
]


@given(st.lists(st.tuples(st.sampled_from(WORDS), st.none() | st.sampled_from(LABELS), st.floats(0, 1))))
def test_any_elements_stay_ordered_and_each_gets_one_group(pieces):
    text, elements = "", []
    for word, label, confidence in pieces:
        if label and word.strip():
            elements.append(Element(label, len(text), len(text) + len(word), word, confidence))
        text += word
    checked, position = check_contacts(text, elements), 0
    for element in checked:
        assert position <= element.start < element.end
        assert text[element.start : element.end] == element.text
        position = element.end
    groups = split_addresses(text, checked)
    assert sorted((element for group in groups for element in group), key=lambda element: element.start) == checked
    assert all(value is None or value for group in groups for value in read_contacts(text, group))
