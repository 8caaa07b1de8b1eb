from collections import Counter
from random import Random

import pytest

from spacy_zh_address.contacts.numbers import find_numbers
from spacy_zh_address.elements import DIVISION_LABELS, LABELS
from spacy_zh_address.training.augment import vary
from spacy_zh_address.training.generator import generate_address, generate_prose, in_prose, order_message
from spacy_zh_address.training.generator.grammar import Grammar, Scope


def stream(seed, count):
    rng = Random(seed)
    for _ in range(count):
        address = vary(generate_address(rng), rng)
        yield from (address, order_message(address, rng), in_prose(address, rng, ["他读完了这本书，然后睡了。"]))


def labelled(sample):
    return [(label, sample.text[start:end]) for start, end, label in sample.spans]


@pytest.fixture(scope="module")
def samples():
    return list(stream(0, 1500))


def test_a_seed_decides_everything(samples):
    assert list(stream(0, 50)) == samples[:150] != list(stream(1, 50))


def test_spans_follow_the_labelling_rules(samples):
    for text, spans, *_ in samples:
        assert not set(text) & set("{}<>\x01␣↵∅")
        position = 0
        for start, end, _ in spans:
            assert position <= start < end <= len(text)
            assert text[start:end] == text[start:end].strip() and "\n" not in text[start:end]
            position = end


def test_every_label_occurs(samples):
    assert {label for sample in samples for _, _, label in sample.spans} == set(LABELS)


def test_the_patterns_find_the_generated_numbers(samples):
    counts = Counter()
    for text, spans, *_ in samples:
        wanted, found = {span for span in spans if span[2] in ("phone", "idcard")}, set(find_numbers(text))
        counts.update(wanted=len(wanted), missed=len(wanted - found), wrong=len(found - wanted))
    assert counts["wrong"] < 0.005 * counts["wanted"]
    assert counts["missed"] < 0.03 * counts["wanted"]  # mistyped and local numbers are left to the tagger


def test_a_variation_keeps_what_is_below_the_divisions():
    rng = Random(2)
    for _ in range(1000):
        address = generate_address(rng)
        before, after = (
            [piece for piece in labelled(sample) if piece[0] not in DIVISION_LABELS]
            for sample in (address, vary(address, rng))
        )
        assert after[: len(before)] == before


def test_prose_has_no_labels():
    rng = Random(3)
    assert all(sample.text and not sample.spans for sample in (generate_prose(rng) for _ in range(300)))


def test_the_template_language():
    grammar = Grammar("# a comment\n@start\n<road:{$city}{word}>␣<roadno:{07-07}号>{word?0}", {"word": ["路"]})
    pieces = grammar.pieces("start", Scope(Random(0).random, {"city": "杭州"}))
    assert pieces == [("杭州路", "road"), (" ", ""), ("07号", "roadno")]


@pytest.mark.parametrize(("source", "message"), [("@a\n{b}", "no rule"), ("@a\nx\n@a\ny", "twice")])
def test_a_faulty_template_is_named(source, message):
    with pytest.raises(ValueError, match=message):
        Grammar(source, {})
