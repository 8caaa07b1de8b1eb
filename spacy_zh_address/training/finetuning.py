"""Teaching the shipped tagger a user's examples and labels, without losing what it knows."""

import random
from collections.abc import Sequence
from itertools import islice

import spacy
from spacy.language import Language
from thinc.api import fix_random_seed

from ..components.ner import AddressNER
from .examples import sample_to_example
from .optimizer import make_lazy_adam
from .readers import make_mixture
from .sample import Sample
from .teacher import Teacher
from .teacher_tags import compress

_NEW, _REHEARSED = 16, 48  # texts in a batch


def finetune(samples: Sequence[Sample], *, passes: int = 20, learn_rate: float = 0.002) -> Language:
    """The shipped pipeline, trained further on the samples.

    Each batch also holds generated text, with the probabilities that the model gave it before: that holds it in place.
    """
    samples = [sample for sample in samples if sample.text]
    if not any(sample.spans for sample in samples):
        raise ValueError("The file holds no labelled element.")
    fix_random_seed(0)
    nlp = spacy.load("zh_address")
    ner: AddressNER = nlp.get_pipe("address_ner")  # type: ignore[assignment]
    steps = max(passes * len(samples) // _NEW, 100)
    rehearsed = _rehearsal(nlp, ner, min(steps * _REHEARSED, 20_000))
    for label in sorted({label for sample in samples for _, _, label in sample.spans}):
        ner.add_label(label)
    optimizer = make_lazy_adam(learn_rate, steps)
    for _ in range(steps):
        batch = random.choices(samples, k=_NEW) + random.choices(rehearsed, k=_REHEARSED)
        ner.update([sample_to_example(nlp, sample) for sample in batch], drop=0.1, sgd=optimizer)
        optimizer.step_schedules()
    return nlp


def _rehearsal(nlp: Language, ner: AddressNER, count: int) -> list[Sample]:
    mixture = make_mixture([], [], generated=1, varied=0.3, in_orders=0.2, in_prose=0.05, only_prose=0.05)
    texts = [example.text for example in islice(mixture(nlp), count)]
    before = Teacher([(ner.tagger, 1)]).probabilities(texts)
    return [Sample(text, [], teacher=compress(probabilities)) for text, probabilities in zip(texts, before)]
