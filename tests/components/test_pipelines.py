import pickle

import pytest
import spacy
from spacy.tokens import Doc, DocBin
from spacy.training import Example

from spacy_zh_address import parse

TEXT = "王先生 13900000000 杭州市 余杭区文一西路8号，放门卫"
ELEMENTS = [(element.label, element.text) for element in parse(TEXT).elements]


def labelled(spans):
    return [(span.label_, span.text) for span in spans]


@pytest.fixture(params=["shipped", "added"])
def nlp(request, shipped):
    if request.param == "shipped":
        return shipped
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_address")
    return nlp


def test_the_doc_agrees_with_parse(nlp):
    for doc in (nlp(TEXT), *nlp.pipe([TEXT])):
        assert doc.text == TEXT and doc._.address == parse(TEXT)
        assert labelled(doc.ents) == labelled(doc.spans["address"]) == ELEMENTS


@pytest.mark.parametrize("text", ["", " ", "\n\n", "😀\0", " 杭州市  "])
def test_awkward_texts(nlp, text):
    assert nlp(text).text == text and nlp(text)._.address == parse(text)


def test_each_address_has_a_span(nlp):
    doc = nlp("他从杭州市西湖区文三路8号搬到了南京市玄武区中山路20号，一直住到今天。")
    assert [(span.text, span.kb_id_) for span in doc.spans["addresses"]] == [
        ("杭州市西湖区文三路8号", "330106"),
        ("南京市玄武区中山路20号", "320102"),
    ]


def test_it_survives_saving_and_pickling(nlp, tmp_path):
    nlp.to_disk(tmp_path)
    for copy in (spacy.load(tmp_path), pickle.loads(pickle.dumps(nlp))):
        assert copy(TEXT)._.address == parse(TEXT)


def test_a_doc_survives(nlp):
    doc = nlp(TEXT)
    bins = [DocBin().from_bytes(DocBin(docs=[doc], store_user_data=keep).to_bytes()) for keep in (False, True)]
    for copy in (*(next(each.get_docs(spacy.blank("zh").vocab)) for each in bins), pickle.loads(pickle.dumps(doc))):
        assert copy._.address.to_dict() == parse(TEXT).to_dict() and copy._.address.key() == parse(TEXT).key()
        assert labelled(copy.ents) == labelled(copy.spans["address"]) == ELEMENTS


def test_two_processes_and_contexts(nlp):
    results = nlp.pipe([(TEXT, 1), ("朝阳区", 2)], as_tuples=True, n_process=2, batch_size=1)
    assert [(doc._.address.to_dict(), row) for doc, row in results] == [
        (parse(TEXT).to_dict(), 1),
        (parse("朝阳区").to_dict(), 2),
    ]


def test_memory_zones(nlp):
    before = len(nlp.vocab.strings)
    for number in range(3):
        with nlp.memory_zone():
            doc = nlp(f"嘉兴市示例路{number}号鑫淼大厦")
            assert labelled(doc.ents)[-1] == ("poi", "鑫淼大厦")
    assert len(nlp.vocab.strings) == before


def test_other_entities_stay_and_cut_elements_are_widened():
    nlp = spacy.blank("zh")
    nlp.add_pipe("zh_address")
    doc = nlp(Doc(nlp.vocab, ["杭州市", "余杭区文", "一西路", "8号"], [False] * 4, ents=["B-GPE", "O", "O", "O"]))
    assert labelled(doc.ents) == [("GPE", "杭州市"), ("roadno", "8号")]
    assert [span.text for span in doc.spans["address"]] == ["杭州市", "余杭区文", "余杭区文一西路", "8号"]
    assert doc._.address == parse(doc.text)


def test_under_jieba():
    nlp = spacy.blank("zh", config={"nlp": {"tokenizer": {"segmenter": "jieba"}}})
    nlp.add_pipe("zh_address")
    doc = nlp(TEXT)
    assert doc._.address == parse(TEXT) and len(doc.spans["address"]) == len(ELEMENTS)


def test_sourced_components(shipped):
    nlp = spacy.blank("zh")
    nlp.add_pipe("address_ner", source=shipped)
    assert labelled(nlp(TEXT).ents) == ELEMENTS
    nlp.add_pipe("address_resolver", source=shipped)
    assert nlp(TEXT)._.address == parse(TEXT)


@pytest.mark.parametrize(("name", "message"), [("address_ner", "untrained"), ("address_resolver", "needs address_ner")])
def test_a_pipe_that_cannot_work_says_why(name, message):
    nlp = spacy.blank("zh")
    nlp.add_pipe(name)
    with pytest.raises(ValueError, match=message):
        nlp(TEXT)


def test_the_ruler_keeps_what_it_saw_often_enough():
    nlp = spacy.blank("zh")
    ruler = nlp.add_pipe("address_ruler", config={"threshold": 2, "divisions": False, "regular_expressions": False})
    seen = [("甲路", "road"), ("甲路", "road"), ("乙村", "community")]
    ruler.initialize(
        lambda: [Example.from_dict(nlp.make_doc(text), {"entities": [(0, 2, label)]}) for text, label in seen]
    )
    assert labelled(nlp("乙村 甲路").ents) == [("road", "甲路")]


def test_the_stronger_ruler_needs_no_training():
    nlp = spacy.blank("zh")
    nlp.add_pipe("address_ruler")
    assert [label for label, _ in labelled(nlp("拉萨市城关区示例路12号3栋").ents)] == [
        "city", "district", "road", "roadno", "houseno",
    ]  # fmt: skip
