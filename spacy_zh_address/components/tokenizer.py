"""`NeuralTokenizer`: a trained segmenter as the tokenizer of any Chinese pipeline."""

from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

from ..segmentation.documents import make_doc
from .characters import storable
from .tagging import SavedAsBytes

if TYPE_CHECKING:
    from ..segmentation.segmenter import Segmenter


class NeuralTokenizer(SavedAsBytes, DummyTokenizer):  # type: ignore[misc]
    """A saved pipeline holds a copy of the segmenter, so its tokens never change under the pipes trained on them."""

    def __init__(self, vocab: Vocab, model: str | Path | None = None, words: Iterable[str] = ()) -> None:
        self.vocab, self._model, self._words = vocab, model, words

    @cached_property
    def segmenter(self) -> "Segmenter":
        """Loaded on first use, since the folder that a saved pipeline's config names may be gone."""
        from ..segmentation.segmenter import Segmenter

        return Segmenter.load(self._model, self._words)

    def __call__(self, text: str) -> Doc:
        text = storable(text)
        return make_doc(self.vocab, text, self.segmenter.cut([text])[0])

    def add_words(self, words: Iterable[str]) -> None:
        """Words that must stay whole. They are saved with the pipeline."""
        self.segmenter.add_words(words)

    def to_bytes(self, **_: Any) -> bytes:
        return self.segmenter.to_bytes()

    def from_bytes(self, data: bytes, **_: Any) -> "NeuralTokenizer":
        from ..segmentation.segmenter import Segmenter

        self.segmenter = Segmenter.load_bytes(data, self._words)
        return self


def make_neural_tokenizer(model: str | None = None, words: list[str] = []) -> Callable[[Language], NeuralTokenizer]:  # noqa: B006
    """`model` is a trained pipeline's `address_segmenter` folder, or None for the shipped segmenter."""
    return lambda nlp: NeuralTokenizer(nlp.vocab, model, words)
