"""`address_ner`: the trainable tagger, as a spaCy pipe. It reads characters, whatever the tokens are."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from spacy.language import Language
from spacy.training import Example
from thinc.api import Model, Optimizer, set_dropout_rate
from thinc.types import Ragged

from ..elements import Element
from .tagging import SCORE_WEIGHTS, TAGGING_ASSIGNS, TAGGING_SETTINGS, TaggingPipe

DEFAULT_MODEL = {
    "@architectures": "spacy_zh_address.CRFTagger.v1",
    "learn_transitions": False,
    "encoder": {
        "@architectures": "spacy_zh_address.RecurrentEncoder.v1",
        "templates": [[0], [-1, 0], [0, 1]],
        "bits": [14, 15, 15],
        "width": 64,
        "convolutions": 1,
        "lstms": 1,
    },
}


@Language.factory(
    "address_ner",
    assigns=TAGGING_ASSIGNS,
    default_config={"model": DEFAULT_MODEL, **TAGGING_SETTINGS},
    default_score_weights=SCORE_WEIGHTS,
)
def make_address_ner(nlp: Language, name: str, model: Model, spans_key: str, scorer: Callable | None) -> "AddressNER":
    return AddressNER(nlp.vocab, model, name, spans_key=spans_key, scorer=scorer)


class AddressNER(TaggingPipe):
    def __init__(self, vocab: Any, model: Model, name: str, *, spans_key: str, scorer: Callable | None) -> None:
        from ..models.tagger import NetworkTagger  # spaCy imports this module for every pipeline; Numba is slow to load

        super().__init__(vocab, model, name)
        self.tagger, self.spans_key, self.scorer = NetworkTagger(model), spans_key, scorer
        self._intern_labels()

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(self.tagger.labels)

    @property
    def label_data(self) -> tuple[str, ...]:
        return self.labels

    def add_label(self, label: str) -> int:
        """Works on a trained model too, and leaves its other labels as they are."""
        if label in self.labels:
            return 0
        self.tagger.add_label(label)
        self._intern_labels()
        return 1

    def _intern_labels(self) -> None:
        for label in self.labels:  # strings first added inside a memory zone are freed with it
            self.vocab.strings.add(label)

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        if not self.model.has_dim("labels"):
            raise ValueError(f'{self.name} is untrained. Train it, or add the trained parser: add_pipe("zh_address").')
        return self.tagger.tag(texts)

    def initialize(
        self,
        get_examples: Callable[[], Iterable[Example]],
        *,
        nlp: Language | None = None,
        labels: Sequence[str] | None = None,
    ) -> None:
        """The model has the standard labels, those in `labels`, and those in the examples."""
        for label in [*(labels or ()), *(entity.label_ for example in get_examples() for entity in example.y.ents)]:
            self.add_label(label)
        self.tagger.initialize()

    def update(
        self,
        examples: Iterable[Example],
        *,
        drop: float = 0.0,
        sgd: Optimizer | None = None,
        losses: dict[str, float] | None = None,
    ) -> dict[str, float]:
        from ..training.examples import doc_to_sample

        losses = {} if losses is None else losses
        losses.setdefault(self.name, 0.0)
        samples = [doc_to_sample(example.reference) for example in examples if len(example.reference)]
        if samples:
            if unknown := {label for sample in samples for _, _, label in sample.spans} - set(self.labels):
                raise ValueError(f"{self.name} has no label {min(unknown)!r}. Call add_label for it before training.")
            set_dropout_rate(self.model, drop)
            losses[self.name] += self._backpropagate(samples)
            for adversary in [node.attrs["adversary"] for node in self.model.walk() if "adversary" in node.attrs]:
                with adversary():
                    self._backpropagate(samples)
            if sgd:
                self.finish_update(sgd)
        return losses

    def _backpropagate(self, samples: list[Any]) -> float:
        from ..models.inputs import prepare
        from ..training.loss import tagging_loss

        inputs = prepare([sample.text for sample in samples])
        lattice, backprop = self.model.begin_update(Ragged(inputs.codes, inputs.windows))
        loss, gradient = tagging_loss(lattice, samples, self.labels)
        backprop(gradient)
        return loss

    def to_bytes(self, *, exclude: Iterable[str] = ()) -> bytes:
        return self.tagger.to_bytes()

    def from_bytes(self, bytes_data: bytes, *, exclude: Iterable[str] = ()) -> "AddressNER":
        self.tagger.from_bytes(bytes_data)
        self._intern_labels()
        return self
