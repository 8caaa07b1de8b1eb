"""A segmenter of any method: strings in, words out, with no Doc."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from thinc.api import Model

from zh_address import PIPELINE

from ..limits import check_text
from ..models import storage
from ..models.gazetteer import Gazetteer
from ..models.kernels import Ints, kernel
from ..normalize import fold, to_codes
from .architectures import build, build_matching_segmenter
from .batches import CUT, Cuts, read_batch
from .documents import split_at
from .matching import keep_whole, set_dictionary

SHIPPED = PIPELINE / "address_segmenter"
_CHUNK_CHARACTERS = 1024  # small enough for a layer's arrays to stay in the processor's cache


class Segmenter:
    """Threads may share one."""

    def __init__(self, model: Model, words: Iterable[str] = ()) -> None:
        self.model = model
        self.words: frozenset[str] = frozenset()
        self._matcher: Gazetteer | None = None
        self._is_ready = False
        self.add_words(words)

    @classmethod
    def load(cls, path: str | Path | None = None, words: Iterable[str] = ()) -> "Segmenter":
        """The shipped segmenter, or the one in a trained pipeline's `address_segmenter` folder."""
        return cls.load_bytes(Path(path or SHIPPED, "model").read_bytes(), words)

    @classmethod
    def load_bytes(cls, data: bytes, words: Iterable[str] = ()) -> "Segmenter":
        content = _unpack(data)
        return cls(build(content["method"], **content["settings"]), words)._restore(content)

    @classmethod
    def matching(cls, dictionary: Iterable[str], words: Iterable[str] = ()) -> "Segmenter":
        """Forward maximum matching over a dictionary."""
        model = build_matching_segmenter()
        set_dictionary(model, checked_list(dictionary))
        return cls(model, words)

    def add_words(self, words: Iterable[str]) -> None:
        """Keep these whole, in any width, case or script. Of two that overlap, the earlier and then the longer wins."""
        if added := {fold(word).strip() for word in checked_list(words)} - {""}:
            if any("\n" in word for word in added):
                raise ValueError("A word cannot hold a line break. Give each word as a string of its own.")
            self.words |= added
            self._matcher = Gazetteer(dict.fromkeys(self.words, 1))

    def segment(self, text: str) -> list[str]:
        """The words, which join up to exactly the text."""
        check_text(text)
        return split_at(text, self._cut_chunk([text], None)[0])

    def cut(self, texts: Sequence[str], boundaries: Sequence[Iterable[int]] | None = None) -> list[list[int]]:
        """For each text, the offsets at which its words end. No word crosses one of that text's `boundaries`."""
        if isinstance(texts, str):
            raise TypeError("cut takes a list of texts. For one text, call segment.")
        if boundaries is not None and len(boundaries) != len(texts):
            raise ValueError(f"Give one list of boundaries for each text: got {len(boundaries)} for {len(texts)}.")
        ends = []
        for chunk in _chunks(texts):
            ends += self._cut_chunk(texts[chunk], boundaries and boundaries[chunk])
        return ends

    def _cut_chunk(self, texts: Sequence[str], boundaries: Sequence[Iterable[int]] | None) -> list[list[int]]:
        if not self._is_ready:
            self._check_trained()
        batch = read_batch(texts)
        if not len(batch.fixed):
            return [[] for _ in texts]
        if self._matcher:
            folded = to_codes(fold("".join(texts)))
            batch = batch._replace(fixed=keep_whole(folded, batch.lengths, batch.fixed, self._matcher.slots))
        if boundaries:
            texts_and_starts = zip(texts, accumulate(map(len, texts), initial=0), boundaries)
            places = [start + at for text, start, offsets in texts_and_starts for at in offsets if 0 < at < len(text)]
            batch.fixed[places] = CUT
        ends, stops = _word_ends(self.model.predict(batch), batch.lengths)
        ends, stops = ends.tolist(), stops.tolist()
        return [ends[start:stop] for start, stop in zip([0, *stops], stops)]

    def _check_trained(self) -> None:
        if not all(node.has_param(name) for node in self.model.walk() for name in node.param_names):
            raise ValueError(
                "This segmenter is untrained. Train it, or take the shipped one: "
                'nlp.add_pipe("address_segmenter", source=spacy.load("zh_address")).'
            )
        self._is_ready = True

    def to_bytes(self) -> bytes:
        model = self.model
        content = {"method": model.name, "settings": model.attrs["settings"], "model": model.to_bytes()}
        return storage.pack({**content, "words": sorted(self.words)})

    def from_bytes(self, data: bytes) -> "Segmenter":
        """Load into this segmenter's network. Words that were added to it stay."""
        return self._restore(_unpack(data))

    def _restore(self, content: dict[str, Any]) -> "Segmenter":
        saved, own = (content["method"], content["settings"]), (self.model.name, self.model.attrs["settings"])
        if saved != own:
            raise ValueError(f"The saved segmenter is a {saved}, but its config asks for a {own}.")
        self.model.from_bytes(content["model"])
        self.add_words(content["words"])
        return self


def _unpack(data: bytes) -> dict[str, Any]:
    content = storage.unpack(data, "segmenter")
    if "method" not in content:
        raise ValueError("This saved model is not a segmenter. Name a pipeline's address_segmenter folder.")
    return content


def checked_list(words: Iterable[str]) -> Iterable[str]:
    if isinstance(words, str):
        raise TypeError("Expected a list of strings, but got one string.")
    return words


def _chunks(texts: Sequence[str]) -> Iterator[slice]:
    start = size = 0
    for stop, text in enumerate(texts, 1):
        check_text(text)
        size += len(text)
        if size >= _CHUNK_CHARACTERS or stop == len(texts):
            yield slice(start, stop)
            start, size = stop, 0


@kernel
def _word_ends(cuts: Cuts, lengths: Ints) -> tuple[Ints, Ints]:
    """Each word's end within its text, and the number of words up to the end of each text."""
    ends, stops = np.empty(len(cuts), np.int32), np.empty_like(lengths)
    start = count = 0
    for text, length in enumerate(lengths):
        for end in range(1, length + 1):
            ends[count] = end
            count += end == length or cuts[start + end] == CUT
        start, stops[text] = start + length, count
    return ends[:count], stops
