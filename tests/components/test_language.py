"""The shipped pipeline builds each Doc in one step, and gives what its pipes give one by one."""

import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.language import Language

from spacy_zh_address import parse

WORDS = ["杭州市", "朝阳区", "文一西路", "8号", "王先生", "13900000000", "他搬到了", "南京市", *"，。 \n\u200b\ud800😀"]
texts = st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map("".join), max_size=4)


def contents(doc):
    groups = {key: [(s.start, s.end, s.label_, s.kb_id_) for s in group] for key, group in doc.spans.items()}
    return [(t.text, t.ent_iob_, t.ent_type_, t.is_sent_start) for t in doc], groups, doc.user_data, doc._.address


@given(texts)
def test_one_step_equals_pipe_by_pipe(shipped, texts):
    expected = list(map(contents, Language.pipe(shipped, texts)))
    assert list(map(contents, shipped.pipe(texts, batch_size=3))) == expected
    assert [contents(shipped(text)) for text in texts] == expected


def test_no_doc_of_characters_is_built_even_after_saving(shipped, tmp_path, monkeypatch):
    shipped.to_disk(tmp_path)
    nlp = spacy.load(tmp_path)
    monkeypatch.setattr(type(nlp.tokenizer), "__call__", None)
    assert nlp("杭州市")._.address.city == next(nlp.pipe(["杭州市"]))._.address.city == "杭州市"


def test_docs_and_contexts_may_be_among_the_texts(shipped):
    doc = shipped.make_doc("南京市")
    doc.user_data["kept"] = True
    results = list(shipped.pipe([("杭州市", 1), ("苏州市", 2), (doc, 3), ("无锡市", 4)], as_tuples=True, batch_size=2))
    assert [(doc._.address.city, row) for doc, row in results] == [
        ("杭州市", 1), ("苏州市", 2), ("南京市", 3), ("无锡市", 4),
    ]  # fmt: skip
    assert results[2][0].user_data["kept"]


@pytest.mark.parametrize("disable", [["address_segmenter"], "address_segmenter"])
def test_a_disabled_pipe_does_not_run(shipped, disable):
    for doc in (shipped("杭州市", disable=disable), *shipped.pipe(["杭州市"], disable=disable)):
        assert len(doc) == 3 and doc._.address.city == "杭州市"


@pytest.mark.parametrize("place", ["first", "last"])
def test_a_users_pipe_runs_once_in_its_place(place):
    seen = []
    Language.component(f"watch_{place}", func=lambda doc: seen.append(len(doc.ents)) or doc)
    nlp = spacy.load("zh_address")
    nlp.add_pipe(f"watch_{place}", **{place: True})
    nlp("杭州市")
    list(nlp.pipe(["杭州市"]))
    list(nlp.pipe([nlp.make_doc("杭州市")]))
    assert seen == [int(place == "last")] * 3


def test_a_users_make_doc_and_error_handler_are_used():
    nlp = spacy.load("zh_address")
    nlp.make_doc = lambda text: nlp.tokenizer(text.replace(" ", ""))
    assert nlp("杭州 市").text == next(nlp.pipe(["杭州 市"])).text == "杭州市"

    nlp, failed = spacy.load("zh_address", config={"components.address_resolver.divisions": "missing.csv"}), []
    nlp.set_error_handler(lambda name, *_: failed.append(name))
    assert not list(nlp.pipe(["杭州"])) and failed == ["address_resolver"]


def test_bad_input_gets_spacys_errors(shipped):
    for bad, code in [(None, "E1041"), ("字" * 1_000_001, "E088")]:
        with pytest.raises(ValueError, match=code):
            shipped(bad)
        with pytest.raises(ValueError, match=code):
            list(shipped.pipe(["杭州市", bad]))


def test_a_lone_surrogate_is_replaced_and_the_offsets_hold(shipped):
    doc = shipped("\udc80 杭州市")
    assert doc.text == "\ufffd 杭州市" and doc._.address.elements[-1][:3] == ("city", 2, 5)
    text = "杭州市文一\udc80西路969号"
    assert [e.confidence for e in shipped(text)._.address.elements] == [e.confidence for e in parse(text).elements]
