"""What the pipes that find elements have in common."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from spacy.pipeline import TrainablePipe
from spacy.tokens import Doc

from ..elements import Element
from .annotations import annotate, token_offsets

TAGGING_SETTINGS = {"spans_key": "address", "scorer": {"@scorers": "spacy_zh_address.element_scorer.v1"}}
TAGGING_ASSIGNS = ["doc.ents", "doc.spans", "token.ent_iob", "token.ent_type"]
SCORE_WEIGHTS = {
    "ents_f": 1.0, "ents_p": 0.0, "ents_r": 0.0, "char_acc": 0.0, "address_acc": 0.0, "ents_per_type": None,
}  # fmt: skip


class SavedAsBytes:
    """Saves a pipe as one file, through its `to_bytes` and `from_bytes`."""

    def to_disk(self: Any, path: str | Path, *, exclude: Iterable[str] = ()) -> None:
        Path(path).mkdir(parents=True, exist_ok=True)
        (Path(path) / "model").write_bytes(self.to_bytes())

    def from_disk(self: Any, path: str | Path, *, exclude: Iterable[str] = ()) -> Any:
        return self.from_bytes((Path(path) / "model").read_bytes())


class TaggingPipe(SavedAsBytes, TrainablePipe):
    """Reads a Doc's characters, whatever its tokens are. `TrainablePipe` gives it batching."""

    spans_key: str

    @contextmanager
    def use_params(self, params: dict) -> Iterator[None]:
        with self.model.use_params(params) if self.model else nullcontext():
            yield

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        raise NotImplementedError

    def predict(self, docs: Iterable[Doc]) -> list[list[Element]]:
        from ..stages import find_elements

        return find_elements(self, [doc.text for doc in docs])

    def set_annotations(self, docs: Iterable[Doc], predictions: list[list[Element]]) -> None:
        for doc, elements in zip(docs, predictions):
            annotate(doc, token_offsets(doc), elements, self.spans_key)
