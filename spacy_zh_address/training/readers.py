"""Corpus readers for `[corpora]` in a config."""

import random
from collections.abc import Callable, Iterator
from functools import cache

from spacy.language import Language
from spacy.training import Example

from .corpus import read_samples, read_texts
from .examples import sample_to_example
from .sample import Sample

Reader = Callable[[Language], Iterator[Example]]


def make_corpus(paths: list[str]) -> Reader:
    """The samples of CoNLL, JSON Lines or DocBin files, as they stand."""

    def read(nlp: Language) -> Iterator[Example]:
        return (sample_to_example(nlp, sample) for path in paths for sample in read_samples(path) if sample.text)

    return read


def make_mixture(
    paths: list[str],
    weights: list[float],
    generated: float,
    varied: float,
    in_orders: float,
    in_prose: float,
    only_prose: float,
    prose_path: str | None = None,
    seed: int = 0,
) -> Reader:
    """An endless stream, for `max_epochs = -1`.

    Addresses come from the files by their `weights`, and from the generator by the weight `generated`; an empty file
    takes no part. Then the shares `varied`, `in_orders` and `in_prose` of them are roughened, set in an order message
    or set in a sentence, and the share `only_prose` gives way to text with no address, partly from `prose_path`.
    """
    from .augment import vary
    from .generator import generate_address, generate_prose, order_message
    from .generator import in_prose as set_in_prose

    @cache
    def load() -> tuple[list[list[Sample]], list[str]]:
        return [read_samples(path) for path in paths], read_texts(prose_path) if prose_path else []

    def read(nlp: Language) -> Iterator[Example]:
        corpora, prose = load()
        rng = random.Random(seed)
        streams = [_shuffled_forever(corpus, rng) for corpus in corpora] + [iter(lambda: generate_address(rng), None)]
        shares = [weight * bool(corpus) for weight, corpus in zip(weights, corpora, strict=True)] + [generated]
        while True:
            setting = rng.random()
            if setting < only_prose:
                sample = Sample(rng.choice(prose), []) if prose and rng.random() < 0.5 else generate_prose(rng)
            else:
                sample = next(rng.choices(streams, shares)[0])
                # A teacher's probabilities fit only the text that it saw.
                if rng.random() < varied:
                    sample = vary(sample._replace(teacher=b""), rng)
                if setting < only_prose + in_orders:
                    sample = order_message(sample._replace(teacher=b"", open_labels=()), rng)
                elif setting < only_prose + in_orders + in_prose:
                    sample = set_in_prose(sample._replace(teacher=b"", open_labels=()), rng, prose)
            if sample.text:
                yield sample_to_example(nlp, sample)

    return read


def _shuffled_forever(samples: list[Sample], rng: random.Random) -> Iterator[Sample]:
    while True:
        yield from rng.sample(samples, len(samples))
