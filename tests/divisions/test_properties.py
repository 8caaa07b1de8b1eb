import random
from functools import partial

from hypothesis import given, settings
from hypothesis import strategies as st

from spacy_zh_address.divisions.index import lineage
from spacy_zh_address.divisions.plans import make_plan
from spacy_zh_address.divisions.resolver import Resolver
from spacy_zh_address.divisions.table import load_table
from spacy_zh_address.elements import LABELS, Element

TAGS = {"province": "prov", "city": "city", "district": "district", "town": "town"}
NAMES = "浙江省 杭州市 杭州 余杭区 余抗区 朝阳区 朝阳 江干区 南苑街道 城关镇 吉林 香港 九龙 盛泽 苏州"
OTHERS = "市辖区 中国 高新区 开发区 东路 自治县 地址 平谷镇 罗营 玉门 油田生活基地街道 韩国 小吃"
WORDS = [*NAMES.split(), *OTHERS.split(), *"街市区镇族村站()： \n\0\ud800😀İ１\u200b"]
pieces = st.lists(
    st.tuples(st.sampled_from([None, *LABELS[:5], *LABELS]), st.lists(st.sampled_from(WORDS), min_size=1, max_size=3)),
    max_size=8,
)


def build(labelled):
    text, elements = "", []
    for label, written in labelled:
        if label:
            elements.append(Element(label, len(text), len(text) + len(written), written, 1.0))
        text += written
    return text, elements


def sample_addresses(count):
    """Real units, each written with a random choice of its levels and of their short names."""
    rng = random.Random(0)
    for unit in rng.sample([unit for unit in load_table().units if unit.code], count):
        written = [unit, *(above for above in lineage(unit.parent) if rng.random() < 0.8)][::-1]
        yield unit, [(TAGS[u.level], rng.choice([u.name, u.name, *u.short_names[:1]])) for u in written]


@settings(max_examples=400)
@given(pieces, st.sampled_from([None, "杭州市", "北京市"]))
def test_any_elements_give_a_consistent_answer(resolver, labelled, within):
    text, elements = build((label, "".join(words)) for label, words in labelled)
    found = resolver.resolve(text, elements, resolver.scope(within))
    assert bool(found.candidates) == (found.status in ("ambiguous", "conflict"))
    assert found.province or found.status in ("none", "ambiguous", "conflict")
    assert [evidence.level for evidence in found.evidence] == [level for level in TAGS if getattr(found, level)]
    assert all(e.start is None or 0 <= e.start < e.end <= len(text) for e in found.evidence)
    assert all(text[element.start : element.end] == element.text != "" for element in found.below)
    characters = iter(text)
    assert all(character in characters for character in found.rest)


def test_a_real_unit_is_found_or_a_candidate(resolver):
    for unit, labelled in sample_addresses(1500):
        found = resolver.resolve(*build(labelled))
        if labelled[-1][1] == unit.name:
            assert unit.code in [found.code, *(candidate.code for candidate in found.candidates)], labelled


def test_the_short_cut_agrees_with_scoring(resolver):
    scoring = Resolver()
    scoring._plan = partial(make_plan, scoring._finder)
    for unit, labelled in sample_addresses(1500):
        for scope in (None, unit.path[0]):
            text, elements = build(labelled)
            assert resolver.resolve(text, elements, scope) == scoring.resolve(text, elements, scope), labelled


def test_very_many_elements_and_very_long_ones(resolver):
    assert resolver.resolve(*build([("district", "朝阳区")] * 30_000)).status == "ambiguous"
    assert resolver.resolve(*build([("city", "杭州市"), ("poi", "朝阳" * 50_000)])).city == "杭州市"
    assert resolver.resolve(*build([("city", "吉林" * 32)])).province == "吉林省"
