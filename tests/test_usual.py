"""The one-step reading of a usual address gives what the general stages give."""

import random

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_zh_address import Element, Parser
from spacy_zh_address.contacts.fields import check_contacts
from spacy_zh_address.stages import first_address
from spacy_zh_address.training.generator import generate_address
from spacy_zh_address.usual import read_usual

PARSER = Parser()
NAMES = {
    "prov": ["浙江省", "吉林", "北京", "中国浙江"],
    "city": ["杭州市", "上海", "吉林", "市辖区", "大阪市"],
    "district": ["余杭区", "余抗区", "朝阳", "江干区", "平谷镇", "沙县", "市北区", "玉门"],
    "town": ["南苑街道", "城关镇", "罗营", "下沙", "示例镇", "油田生活基地街道"],
    "poi": ["盛泽市场(", ")", "小吃", "杭州市示例公司", "310000", "放门卫", "自治县"],
    "road": ["示例路", "东路"],
    "name": ["张三"],
}
pieces = st.lists(st.sampled_from([(label, name) for label, names in NAMES.items() for name in names]), max_size=5)


def is_usual_and_agrees(text, elements, within=None):
    scope = PARSER.resolver.scope(within)
    usual = read_usual(text, elements, PARSER.resolver, scope)
    assert usual in (None, first_address(text, check_contacts(text, elements), PARSER.resolver, scope))
    return usual is not None


@settings(max_examples=1000)
@given(pieces, st.sampled_from([None, "杭州市"]))
def test_on_any_elements(labelled, within):
    text, elements = "", []
    for label, name in sorted(labelled, key=lambda piece: list(NAMES).index(piece[0])):
        elements.append(Element(label, len(text), len(text) + len(name), name, 0.9))
        text += name
    is_usual_and_agrees(text, elements, within)


def test_on_generated_addresses_of_which_many_are_usual():
    texts = [generate_address(random.Random(seed)).text for seed in range(2000)]
    assert sum(map(is_usual_and_agrees, texts, PARSER.tagger.tag(texts))) > 800
