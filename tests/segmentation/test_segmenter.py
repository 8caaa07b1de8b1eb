import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address import segment
from spacy_zh_address.models import storage
from spacy_zh_address.segmentation.segmenter import Segmenter

TEXTS = st.text(
    st.characters() | st.sampled_from("杭州市西湖区文一路1号aB，。 \n\0\ud800\u200d\u0301😀𠮷"), max_size=70
)


@given(TEXTS)
def test_words_rejoin_to_the_text(segmenter, text):
    words = segmenter.segment(text)
    assert "".join(words) == text and all(words)


@given(st.lists(TEXTS, max_size=6))
def test_a_result_does_not_depend_on_its_batch(segmenter, texts):
    assert segmenter.cut(texts) == [segmenter.cut([text])[0] for text in texts]


def test_a_batch_may_span_several_chunks(segmenter):
    texts = ["", "杭州市西湖区文一路1号" * 150, *["他从马上下来", ""] * 300]
    boundaries = [[number % 6] for number in range(len(texts))]
    assert segmenter.cut(texts, boundaries) == [segmenter.cut([t], [b])[0] for t, b in zip(texts, boundaries)]


@given(st.lists(st.tuples(TEXTS, st.lists(st.integers(-2, 80), max_size=4)), max_size=4))
def test_no_word_crosses_a_boundary(segmenter, rows):
    found = segmenter.cut([text for text, _ in rows], [offsets for _, offsets in rows])
    for (text, offsets), ends in zip(rows, found, strict=True):
        assert {at for at in offsets if 0 < at <= len(text)} <= set(ends)


@pytest.mark.parametrize(
    "whole",
    ["13800138000", "１２３４５", "iPhone", "cafe\u0301s", "Привет", " \t\n", "👨\u200d👩\u200d👧", "👍🏽", "🇨🇳", "\0"],
)
def test_runs_and_emoji_stay_whole(segmenter, whole):
    assert any(whole in word for word in segmenter.segment(f"杭州{whole}市"))


def test_blanks_and_emoji_stand_alone(segmenter):
    assert segmenter.segment("州 市😀😀 \u0301a") == ["州", " ", "市", "😀", "😀", " ", "\u0301", "a"]


@pytest.mark.parametrize(
    "words",
    [
        "浙江 省 杭州 市 余杭 区 五常 街道 文一 西路 969 号",
        "廣東 省 深圳 市 南山 區 深南 大道 １００ 號 3 栋 2 单元 501 室",
        "我们 明天 去 北京 参加 会议 。",
    ],
)
def test_the_shipped_segmenter_cuts_sensibly(words):
    assert segment(words.replace(" ", "")) == words.split()


def test_maximum_matching_takes_the_longest_word_first():
    matching = Segmenter.matching(["物理", "物理学", "学", "起来", "1998年"])
    assert matching.segment("物理学起来很难2024年") == ["物理学", "起来", "很", "难", "2024年"]


def test_a_users_words_stay_whole():
    segmenter = Segmenter.matching(["西路", "said"], words=["文一西路", "New York", "ai", "SOHO现代城", " "])
    assert segmenter.segment("文一西路new york said ＳＯＨＯ現代城") == [
        "文一西路", "new york", " ", "said", " ", "ＳＯＨＯ現代城",
    ]  # fmt: skip
    assert segmenter.cut(["文一西路"], [[2]]) == [[2, 4]]
    assert Segmenter.load_bytes(segmenter.to_bytes()).segment("文一西路") == ["文一西路"]


def test_saving_changes_nothing(segmenter):
    text = "浙江省杭州市余杭区五常街道文一西路969号"
    assert Segmenter.load_bytes(segmenter.to_bytes()).segment(text) == segmenter.segment(text)
    assert pickle.loads(pickle.dumps(segmenter)).segment(text) == segmenter.segment(text)


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda s: s.segment(None), TypeError, "NoneType"),
        (lambda s: s.segment("市" * 1_000_001), ValueError, "1,000,000"),
        (lambda s: s.cut(["市", b"x"]), TypeError, "bytes"),
        (lambda s: s.cut("杭州"), TypeError, "segment"),
        (lambda s: s.cut(["杭州"], []), ValueError, "each text"),
        (lambda s: s.add_words("杭州"), TypeError, "list"),
        (lambda s: s.add_words(["杭\n州"]), ValueError, "line break"),
        (lambda s: s.from_bytes(s.to_bytes()[:-9]), ValueError, "damaged"),
        (lambda s: s.from_bytes(storage.pack({"labels": []})), ValueError, "not a segmenter"),
    ],
)
def test_bad_input_gets_a_clear_error(call, error, message):
    with pytest.raises(error, match=message):
        call(Segmenter.matching(["杭州"]))


@pytest.mark.parametrize("unit", ["1", " ", "朝阳区"])
def test_long_texts(unit):
    words = segment(unit * 50_000)
    assert "".join(words) == unit * 50_000 and len(words) == (100_000 if unit == "朝阳区" else 1)


def test_threads_agree():
    texts = [f"杭州市文一西路{number}号" * (number % 7) for number in range(300)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(segment, texts)) == list(map(segment, texts))


def test_the_factories_import_no_numba():
    modules = "spacy_zh_address.components.segmenter, spacy_zh_address.components.tokenizer"
    subprocess.run([sys.executable, "-c", f"import sys, {modules}; assert 'numba' not in sys.modules"], check=True)
