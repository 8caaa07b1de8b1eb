"""`address_segmenter`: the trainable segmenter, as a spaCy pipe. It returns a new Doc, whose tokens are words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import minibatch
from thinc.api import Model, Optimizer, set_dropout_rate

from ..segmentation.documents import Annotations
from .tagging import SavedAsBytes

DEFAULT_MODEL = {
    "@architectures": "spacy_zh_address.WindowSegmenter.v1",
    "width": 32,
    "hidden": 96,
    "bigram_bits": 16,
    "text_dropout": 0.5,
}


@Language.factory(
    "address_segmenter",
    retokenizes=True,
    default_config={"model": DEFAULT_MODEL, "words": [], "scorer": {"@scorers": "spacy_zh_address.word_scorer.v1"}},
    default_score_weights={"token_f": 1.0, "token_p": 0.0, "token_r": 0.0},
)
def make_address_segmenter(
    nlp: Language, name: str, model: Model, words: list[str], scorer: Callable | None
) -> "AddressSegmenter":
    return AddressSegmenter(nlp.vocab, model, name, words=words, scorer=scorer)


class AddressSegmenter(SavedAsBytes, TrainablePipe):
    """No word crosses the edge of an element, an entity, a span or a sentence, and all of those carry over."""

    def __init__(self, vocab: Any, model: Model, name: str, *, words: list[str], scorer: Callable | None) -> None:
        from ..segmentation.segmenter import Segmenter  # spaCy imports this module for every pipeline; Numba is slow

        super().__init__(vocab, model, name)
        self.segmenter, self.scorer = Segmenter(model, words), scorer

    def add_words(self, words: Iterable[str]) -> None:
        """Words that must stay whole. They are saved with the pipeline."""
        self.segmenter.add_words(words)

    def __call__(self, doc: Doc) -> Doc:
        return self._segment([doc])[0]

    def pipe(self, stream: Iterable[Doc], *, batch_size: int = 128) -> Iterator[Doc]:
        for docs in minibatch(stream, size=batch_size):
            try:
                yield from self._segment(docs)
            except Exception as error:
                self.get_error_handler()(self.name, self, docs, error)

    def _segment(self, docs: Sequence[Doc]) -> list[Doc]:
        annotated = list(map(Annotations, docs))
        ends = self.segmenter.cut([each.text for each in annotated], [each.boundaries for each in annotated])
        return list(map(Annotations.on_words, annotated, ends))

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        dictionary: bool | str | Path = True,
        pretrained: bool | str | Path | None = None,
    ) -> None:
        """Each of `dictionary` and `pretrained` is a path, True for the shipped one, or False for none.

        `dictionary` is a file that gives a neural segmenter features. `pretrained` is a saved segmenter with the same
        layers, from pretraining or from training, whose weights are the start.
        """
        from ..segmentation.training import initialize

        initialize(self.model, (example.reference for example in get_examples()), dictionary, pretrained)

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        from ..segmentation.training import read_references

        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        batch, right = read_references(example.reference for example in examples)
        if len(right):
            set_dropout_rate(self.model, drop)
            losses[self.name] += self.model.begin_update(batch)[1](right)
            if sgd:
                self.finish_update(sgd)
        return losses

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.segmenter.to_bytes()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "AddressSegmenter":
        self.segmenter.from_bytes(bytes_data)
        return self
