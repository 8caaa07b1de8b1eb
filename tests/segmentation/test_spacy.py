from pathlib import Path

import numpy as np
import pytest
import spacy
from hypothesis import given
from hypothesis import strategies as st
from spacy.cli.train import train
from spacy.tokens import Doc, Span

from spacy_zh_address import parse, segment
from spacy_zh_address.segmentation.corpus import sentence_to_example, write_sentences
from spacy_zh_address.segmentation.scoring import score_words
from spacy_zh_address.segmentation.segmenter import SHIPPED, Segmenter
from spacy_zh_address.segmentation.training import read_references

ROOT = Path(__file__).parents[2]
CHARACTERS = {"nlp": {"tokenizer": {"@tokenizers": "spacy_zh_address.CharacterTokenizer.v1"}}}
MODEL = "components.address_segmenter.model"


def with_tokenizer(**settings):
    tokenizer = {"@tokenizers": "spacy_zh_address.NeuralTokenizer.v1", **settings}
    return spacy.blank("zh", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("zh", config=CHARACTERS)
    nlp.add_pipe("address_segmenter").from_disk(SHIPPED)
    return nlp


@pytest.fixture(scope="module")
def tokenizing():
    return with_tokenizer()


@given(st.text(st.characters(codec="utf-8") | st.sampled_from("杭州市文一路1号 \n"), max_size=40))
def test_the_pipe_and_the_tokenizer_give_the_words_of_segment(nlp, tokenizing, text):
    for doc in (nlp(text), tokenizing(text)):
        assert doc.text == text and [token.text for token in doc] == segment(text)


def test_no_word_crosses_an_element(shipped, varied_texts):
    for text, doc in zip(varied_texts, shipped.pipe(varied_texts)):
        elements = [(element.start, element.end, element.label) for element in parse(text).elements]
        assert [(entity.start_char, entity.end_char, entity.label_) for entity in doc.ents] == elements
    assert "杭州" in [token.text for token in shipped(varied_texts[0])]


@pytest.mark.parametrize("words", [list("我们在北京大学 读书。好"), ["我", "们在北京大学", " ", "读书。", "好"]])
def test_annotations_carry_over(nlp, words):
    old = Doc(nlp.vocab, words, [False] * len(words), sent_starts=[word in "我好" for word in words])
    old.ents = [old.char_span(1, 7, "PLACE", "Q1", span_id="first")]
    old.spans["found"] = [old.char_span(8, 11, "ACT", "Q2", span_id="second"), Span(old, 1, 1)]
    old.spans["found"].attrs["score"], old.cats["news"], old.user_data["key"] = 0.5, 1.0, "value"
    ((new, context),) = nlp.pipe([(old, "context")], as_tuples=True)
    assert [token.text for token in new][:5] == ["我", "们", "在", "北京", "大学"]
    assert [(span.text, span.label_, span.kb_id_, span.id_) for span in [*new.ents, *new.spans["found"]]] == [
        ("们在北京大学", "PLACE", "Q1", "first"), ("读书。", "ACT", "Q2", "second"), ("", "", "", ""),
    ]  # fmt: skip
    assert [sentence.text for sentence in new.sents] == ["我们在北京大学 读书。", "好"]
    assert (new.spans["found"].attrs, new.cats, new.user_data["key"]) == ({"score": 0.5}, {"news": 1.0}, "value")
    assert context == "context"


def test_a_trailing_space_stays_out_of_an_entity(nlp):
    old = Doc(nlp.vocab, ["New", "York", "北京", "好"], [True, True, True, False], ents=["B-X", "I-X", "B-Y", "O"])
    assert [entity.text for entity in nlp(old).ents] == ["New York", "北京"]


def test_tags_are_not_dropped_silently(nlp):
    with pytest.raises(ValueError, match="before those pipes"):
        nlp(Doc(nlp.vocab, ["北京"], tags=["NR"]))


def test_the_tokenizer_is_saved_with_its_words(tmp_path):
    (tmp_path / "model").write_bytes(Segmenter.matching(["余杭区"]).to_bytes())
    nlp = with_tokenizer(model=str(tmp_path), words=["文一西路"])
    nlp.tokenizer.add_words(["淘宝城"])
    nlp.initialize()
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "model").unlink()
    assert [token.text for token in spacy.load(tmp_path / "saved")("余杭区文一西路淘宝城")] == [
        "余杭区",
        "文一西路",
        "淘宝城",
    ]


def test_an_untrained_or_mismatched_pipe_says_so():
    nlp = spacy.blank("zh")
    pipe = nlp.add_pipe("address_segmenter")
    with pytest.raises(ValueError, match="untrained"):
        nlp("杭州")
    with pytest.raises(ValueError, match="config asks"):
        pipe.from_bytes(Segmenter.matching([]).to_bytes())


def test_a_corpus_may_leave_gaps_open(nlp):
    reference = sentence_to_example(nlp, ["杭州", "淘¦宝¦城", "好"]).reference
    spaced = Doc(nlp.vocab, ["ab", "好"], [True, False])
    assert read_references([reference, spaced])[1].tolist() == [1, 0, 1, -1, -1, 1, 1, 0, 1, 1]


def test_the_scorer_counts_whole_words():
    scores = score_words([["物理", "学", "起来"]], [["物理学", "起来"]])
    assert scores == pytest.approx({"token_p": 1 / 2, "token_r": 1 / 3, "token_f": 0.4})


def trained(tmp_path, name, sentences, **settings):
    write_sentences(tmp_path / "words.txt", sentences)
    settings |= dict.fromkeys(["paths.train", "paths.dev"], [str(tmp_path / "words.txt")])
    train(ROOT / "configs" / f"segmenter_{name}.cfg", tmp_path, overrides=settings)
    return Segmenter.load(tmp_path / "model-last" / "address_segmenter")


@pytest.mark.parametrize("name", ["matching", "window", "transition"])
def test_config_trains(tmp_path, ambiguous, name):
    settings = {"paths.dictionary": False, f"{MODEL}.bigram_bits": 8, "training.max_steps": 80}
    settings = {"matching": {}, "window": settings, "transition": {**settings, f"{MODEL}.word_bits": 8}}[name]
    segmenter = trained(tmp_path, name, ambiguous, **settings)
    assert [segmenter.segment("".join(words)) for words in ambiguous] == ambiguous


def test_the_block_network_learns_from_matching_and_then_from_corrections(tmp_path, ambiguous):
    texts = ["".join(words) for words in ambiguous]
    matching = Segmenter.matching(["太平", "马上", "一阵风", "物理学", "学会", *sum(ambiguous, [])])
    matched = list(map(matching.segment, texts))
    assert not any(words in ambiguous for words in matched)
    settings = {"training.max_steps": 200, "training.optimizer.learn_rate": 0.002}
    assert list(map(trained(tmp_path, "blocks", matched, **settings).segment, texts)) == matched
    settings["paths.pretrained"] = str(tmp_path / "model-last" / "address_segmenter")
    assert list(map(trained(tmp_path, "blocks", ambiguous, **settings).segment, texts)) == ambiguous


def test_training_can_start_from_the_shipped_segmenter():
    fresh = spacy.blank("zh")
    pipe = fresh.add_pipe("address_segmenter")
    pipe.initialize(list, pretrained=True)
    text = "浙江省杭州市余杭区五常街道"
    assert [token.text for token in fresh(text)] == segment(text)
    np.random.seed(0)
    optimizer = fresh.create_optimizer()
    for _ in range(40):
        fresh.update([sentence_to_example(fresh, ["浙江省", "杭州市"])], sgd=optimizer)
    assert [token.text for token in fresh("浙江省杭州市")] == ["浙江省", "杭州市"]
