import gc
import json
import multiprocessing
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address import Parser, extract, parse, parse_many

EXAMPLE = "浙江省杭州市余杭区五常街道文一西路969号淘宝城5号楼，放前台"
PIECES = ["杭州市", "朝阳区", "示例路", "8号", "３栋", "501室", "王先生", "13900000000", " ", "\n", "，", "。", "電話:"]
AWKWARD = ["\0", "\ud800", "😀", "𠮷", "\u200b", "İ", "ß", "㈱", "ﬃ", "☎", "\r\n"]
texts = st.lists(st.sampled_from(PIECES + AWKWARD) | st.characters(), max_size=14).map("".join)


def test_the_example():
    address = parse(EXAMPLE)
    assert " ".join(f"{element.label}={element.text}" for element in address.elements) == (
        "prov=浙江省 city=杭州市 district=余杭区 town=五常街道 road=文一西路 "
        "roadno=969号 poi=淘宝城 houseno=5号楼 other=，放前台"
    )
    assert (address.code, address.status, address.note) == ("330110005", "ok", "放前台")
    assert address.rest == "五常街道文一西路969号淘宝城5号楼"


@pytest.mark.parametrize("text", ["", " ", "\u3000\t\n", "\u200b"])
def test_blank_text_gives_an_empty_result(text):
    address = parse(text)
    assert (address.text, address.elements, address.status, address.code) == (text, [], "none", None)
    assert extract(text) == []


@pytest.mark.parametrize("value", [None, 7, float("nan"), b"x", ["x"]])
def test_a_value_that_is_no_string_is_named(value):
    for call in (parse, extract, lambda value: list(parse_many([value]))):
        with pytest.raises(TypeError, match=type(value).__name__):
            call(value)


def test_one_string_is_no_batch():
    with pytest.raises(TypeError, match="use parse"):
        parse_many(EXAMPLE)


@pytest.mark.parametrize("invisible", "\u200b\ufeff\u202d")
def test_invisible_characters_change_no_field(invisible):
    text = "王小明 13900000000 浙江省杭州市西湖区文三路8号"
    for at in range(len(text) + 1):
        address = parse(text[:at] + invisible + text[at:])
        assert (address.code, address.phone, address.key()) == ("330106", "13900000000", parse(text).key())


def test_the_limit_is_stated():
    with pytest.raises(ValueError, match="1,000,000"):
        parse("路" * 1_000_001)


@given(texts, st.integers(1, 30))
def test_offsets_point_into_the_text(text, repeats):
    text *= repeats
    address, end = parse(text), 0
    for element in address.elements:
        assert end <= element.start < element.end and text[element.start : element.end] == element.text
        assert 0 <= element.confidence <= 1
        end = element.end
    assert json.loads(json.dumps(address.to_dict())) == address.to_dict()
    assert all(element in address.elements for found in extract(text) for element in found.elements)


@given(st.lists(texts | texts.map(lambda text: text * 40), max_size=12))
def test_a_result_does_not_depend_on_its_batch(batch):
    assert list(parse_many(batch)) == list(map(parse, batch))


def test_parse_many_is_lazy_and_gives_the_rows_before_a_bad_one():
    assert len(list(islice(parse_many(f"示例路{number}号" for number in count()), 3))) == 3
    results = parse_many([EXAMPLE, None])
    assert next(results).city == "杭州市"
    with pytest.raises(TypeError):
        next(results)


def test_hints():
    assert [address.city for address in parse_many(["朝阳区"] * 3, within=["长春市", "110000", None])] == [
        "长春市",
        "北京市",
        None,
    ]
    assert Parser(within="吉林省").parse("朝阳区").city == "长春市"
    for hints in (["北京市"], ["北京市"] * 3):
        with pytest.raises(ValueError, match="one for each"):
            list(parse_many(["朝阳区"] * 2, within=hints))


def test_threads_agree():
    batches = [[f"{PIECES[at % 2]}示例路{at}号{row}室" for row in range(200)] for at in range(16)]
    parser = Parser()
    with ThreadPoolExecutor(8) as pool:
        threaded = list(pool.map(lambda batch: list(parser.parse_many(batch)), batches))
    assert threaded == [list(parse_many(batch)) for batch in batches]
    assert gc.isenabled()


@pytest.mark.parametrize("method", sorted({"fork", "spawn"} & {*multiprocessing.get_all_start_methods()}))
def test_workers_agree(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply(Parser().parse, [EXAMPLE]) == pickle.loads(pickle.dumps(parse(EXAMPLE)))


def test_parsing_loads_no_segmenter_and_other_pipelines_load_no_model():
    check = (
        "import sys, spacy; spacy.blank('en'); assert 'numba' not in sys.modules\n"
        "from spacy_zh_address import parse; parse('x')\n"
        "assert 'spacy_zh_address.segmentation.segmenter' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)


@pytest.mark.parametrize(
    ("text", "rest", "note"),
    [("金华市义乌市示例家园3期电联", "示例家园3期", "电联"), ("中国浙江省温州市示例路12号", "示例路12号", None)],
)
def test_words_around_an_address_are_no_room(text, rest, note):
    address = parse(text)
    assert (address.rest, address.note) == (rest, note)
    assert "roomno" not in [element.label for element in address.elements]
