import pytest
from cn2an import an2cn
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address.elements import LABELS
from spacy_zh_address.values import element_value


@pytest.mark.parametrize(
    ("label", "spellings", "value"),
    [
        ("houseno", "五号楼 5#楼 5# 05栋 第五幢 ５座 伍號樓 ⑤栋 5#楼(栋)", "5"),
        ("houseno", "a座 Ａ栋", "A"),
        ("roadno", "一百零五号 一〇五号 105 105号院", "105"),
        ("roadno", "8-1号 8—1号 8一1号 8号-1", "8-1"),
        ("roadno", "8号附1号 八号附一号", "8附1"),
        ("roadno", "甲十二号", "甲12"),
        ("cellno", "二单元 2门 两单元 2(单元)", "2"),
        ("cellno", "东单元", "东"),
        ("floorno", "十二楼 12层 12F F12", "12"),
        ("floorno", "负一层 地下一层 B1层 -1楼", "-1"),
        ("roomno", "502室 五零二 502房间 0502号", "502"),
        ("village_group", "三组 第三村民小组 3队", "3"),
        ("detail", "12-3-1001 12－3－1001室", "12-3-1001"),
        ("distance", "约1500米 1.5公里 一千五百米处", "1500"),
        ("road", "文一路", None),
    ],
)
def test_values(label, spellings, value):
    assert {element_value(label, spelling) for spelling in spellings.split()} == {value}


@given(st.integers(1, 9999))
def test_any_numeral(number):
    assert element_value("roadno", an2cn(number) + "号") == str(number)


@given(st.sampled_from(LABELS), st.text("零一二十百千0129.-号米\n\0😀"))
def test_any_text(label, text):
    assert element_value(label, text) != ""
