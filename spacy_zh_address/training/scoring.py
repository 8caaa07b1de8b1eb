"""The one scorer, behind `spacy evaluate`, training, the command and the benchmarks."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.training import Example

from ..components.annotations import stored_elements
from ..elements import Element, LabelledSpan, Tagger
from .examples import doc_to_sample
from .sample import Sample, unused_labels
from .schemes import spans_to_tags


def score_spans(samples: Sequence[Sample], predictions: Iterable[Iterable[LabelledSpan]]) -> dict[str, Any]:
    """Exact-span precision, recall and F1 (micro and by label), BIOES accuracy, and the share of texts wholly right.

    A corpus that uses none of the seven extra labels is scored on its own labels only.
    """
    ignored = unused_labels(samples)
    right, found, wanted = Counter[str](), Counter[str](), Counter[str]()
    right_characters = right_texts = 0
    for sample, predicted in zip(samples, predictions, strict=True):
        gold, guess = set(map(tuple, sample.spans)), {span for span in predicted if span[2] not in ignored}
        for counter, spans in [(right, guess & gold), (found, guess), (wanted, gold)]:
            counter.update(label for _, _, label in spans)  # type: ignore[attr-defined]
        length = len(sample.text)
        right_characters += sum(map(str.__eq__, spans_to_tags(sample.spans, length), spans_to_tags(guess, length)))
        right_texts += gold == guess
    overall = _precision_recall(right.total(), found.total(), wanted.total())
    return {
        **{f"ents_{name}": value for name, value in overall.items()},
        "ents_per_type": {
            label: _precision_recall(right[label], found[label], wanted[label]) for label in wanted | found
        },
        "char_acc": right_characters / max(sum(len(sample.text) for sample in samples), 1),
        "address_acc": right_texts / max(len(samples), 1),
    }


def _precision_recall(right: int, found: int, wanted: int) -> dict[str, float]:
    return {"p": right / max(found, 1), "r": right / max(wanted, 1), "f": 2 * right / max(found + wanted, 1)}


def element_spans(elements: Iterable[Element]) -> list[LabelledSpan]:
    return [(element.start, element.end, element.label) for element in elements]


def score_tagger(tagger: Tagger, samples: Sequence[Sample]) -> dict[str, Any]:
    return score_spans(samples, map(element_spans, tagger.tag([sample.text for sample in samples])))


def score_examples(examples: Iterable[Example], **_: Any) -> dict[str, Any]:
    """Compares character offsets, so the two Docs of an example may have any tokens."""
    examples = list(examples)
    predictions = (element_spans(stored_elements(example.predicted)) for example in examples)
    return score_spans([doc_to_sample(example.reference) for example in examples], predictions)


def make_element_scorer() -> Callable[..., dict[str, Any]]:
    return score_examples
