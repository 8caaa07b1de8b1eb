import json
import runpy
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address.normalize import fold
from spacy_zh_address.segmentation.search import Analyzer, search_tokens, to_plain, to_preanalyzed
from spacy_zh_address.segmentation.segmenter import Segmenter

EXAMPLE = runpy.run_path(str(Path(__file__).parents[2] / "examples" / "search_index.py"))
ADDRESSES = [
    "浙江省杭州市余杭区文一西路969号",
    "湖北省襄阳市樊城区长虹路1号",
    "襄樊市襄城区檀溪路8号",
    "杭州西湖区文三路90号",
    "吉林省延边朝鲜族自治州延吉市人民路5号",
    "北京市朝阳区建国路88号SOHO现代城",
]
PIECES = st.sampled_from([*ADDRESSES, "的", "，", " ", "\n", "朝阳区", "\0", "\ud800", '"', "𠮷"]) | st.text(max_size=4)


@pytest.fixture(scope="module")
def find():
    index = EXAMPLE["build_index"](to_plain(search_tokens(text)) for text in ADDRESSES)
    return lambda query: sorted(EXAMPLE["find"](index, Analyzer().query(query)))


@pytest.mark.parametrize(
    ("query", "rows"),
    [
        ("杭州", [0, 3]), ("杭州市", [0, 3]), ("襄樊", [1, 2]), ("襄阳市", [1, 2]), ("延边州", [4]), ("朝鲜族", [4]),
        ("杭州的文三路", [3]), ("ｓｏｈｏ現代城", [5]), ("上海", []), ("", []), ('杭州" OR "北京', []),
    ],
)  # fmt: skip
def test_a_query_finds_every_name_of_a_place(find, query, rows):
    assert find(query) == rows


@given(st.lists(PIECES, max_size=5).map("".join))
def test_tokens_are_ordered_and_point_into_the_text(find, text):
    tokens = search_tokens(text)
    assert all(term == fold(text[start:end]) for term, start, end, _, kind in tokens if kind != "synonym")
    assert all(a.start <= b.start and a.position <= b.position for a, b in zip(tokens, tokens[1:]))
    find(text)  # any text is a valid query


def test_each_address_in_a_text_gets_its_own_synonyms():
    tokens = search_tokens("杭州西湖区文三路90号；襄樊市襄城区檀溪路8号")
    positions = {token.term: token.position for token in tokens}
    assert positions["杭州市"] == positions["杭州"] == 0 and positions["襄阳市"] == positions["襄樊市"] > 0


def test_an_element_has_the_same_words_in_a_query_as_in_a_document():
    alone, inside = (
        to_plain(search_tokens(f"{before}恒仁江湾天成{after}")) for before, after in [("", ""), ("庐山路", "9栋")]
    )
    assert f" {alone} " in inside


def test_maximum_matching_with_stop_words():
    analyzer = Analyzer(Segmenter.matching(["物理", "课本"]), stop_words=["的"], addresses=False)
    assert analyzer.tokens("物理的课本。") == [("物理", 0, 2, 0, "word"), ("课本", 3, 5, 2, "word")]


def test_solr_gets_increments_and_utf16_offsets():
    text = "😀 杭州市西湖区"
    value = json.loads(to_preanalyzed(text, search_tokens(text)))
    assert (value["v"], value["str"]) == ("1", text)
    assert [(token["t"], token["s"], token["e"], token["i"]) for token in value["tokens"]][:2] == [
        ("杭州市", 3, 6, 1), ("杭州", 3, 6, 0),
    ]  # fmt: skip


def test_the_example_runs(tmp_path, capsys):
    (tmp_path / "addresses.txt").write_text("\n".join(ADDRESSES), encoding="gbk")
    EXAMPLE["main"]([str(tmp_path / "addresses.txt"), "襄樊 长虹路"])
    assert capsys.readouterr().out == ADDRESSES[1] + "\n"
