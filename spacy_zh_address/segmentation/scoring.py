"""Precision, recall and F1 of words, as the SIGHAN bake-offs count them: a word is right if both its ends are."""

from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate
from typing import Any

from spacy.scorer import PRFScore
from spacy.tokens import Doc
from spacy.training import Example

from ..components.annotations import token_offsets

Spans = set[tuple[int, int]]


def score_words(right: Iterable[Sequence[str]], found: Iterable[Sequence[str]]) -> dict[str, float]:
    """Each is a list of words for each sentence."""
    return _score(zip(map(_word_spans, right), map(_word_spans, found), strict=True))


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, float]:
    return _score((_token_spans(example.reference), _token_spans(example.predicted)) for example in examples)


def make_word_scorer() -> Callable[..., dict[str, float]]:
    return score_examples


def _word_spans(words: Sequence[str]) -> Spans:
    return {(end - len(word), end) for word, end in zip(words, accumulate(map(len, words))) if not word.isspace()}


def _token_spans(doc: Doc) -> Spans:
    return {span for span, is_space in zip(zip(*token_offsets(doc)), doc.to_array("IS_SPACE")) if not is_space}


def _score(pairs: Iterable[tuple[Spans, Spans]]) -> dict[str, float]:
    score = PRFScore()
    for right, found in pairs:
        score.score_set(found, right)
    return {"token_p": score.precision, "token_r": score.recall, "token_f": score.fscore}
