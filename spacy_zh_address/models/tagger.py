"""A CRF network as a `Tagger`: strings in, elements out, with no Doc."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import numpy as np
from thinc.api import Model

from ..elements import LABELS, Element
from ..normalize import Codes
from . import storage
from .architectures import add_label
from .crf import FORBIDDEN, INSIDE, Lattice, span_tags
from .inputs import Inputs, prepare
from .kernels import Floats, Ints, kernel

_CHUNK_CHARACTERS = 1536  # small enough for a layer's arrays to stay in the processor's cache


class NetworkTagger:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.labels: list[str] = list(LABELS)
        self.reset_calibration()

    def reset_calibration(self) -> None:
        # For each label, the slope and intercept that turn the CRF's log-odds into calibrated ones.
        self.calibration = np.tile([1.0, 0.0], (len(self.labels), 1))

    def initialize(self) -> None:
        self.model.set_dim("labels", len(self.labels))
        self.model.initialize()

    def add_label(self, label: str) -> None:
        self.labels.append(label)
        self.calibration = np.vstack([self.calibration, [1.0, 0.0]])
        if self.model.has_dim("labels"):
            add_label(self.model)

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        inputs = prepare(texts)
        if not len(inputs.codes):
            return [[] for _ in texts]
        found = [(offset, *lattice.best_spans()) for offset, lattice in self.lattices(inputs)]
        joined = "".join(texts)
        elements: list[Any] = []
        counts = np.zeros(len(texts), np.int32)
        for offset, spans, probabilities in found:
            columns, confidences = _locate(spans, probabilities, offset, inputs.text_ends, self.calibration, counts)
            firsts, lasts, starts, ends, labels = columns.tolist()
            pieces = [joined[first:last] for first, last in zip(firsts, lasts)]
            fields = zip(map(self.labels.__getitem__, labels), starts, ends, pieces, confidences.round(4).tolist())
            elements += map(tuple.__new__, repeat(Element), fields)  # three times as fast as Element(...)
        stops = counts.cumsum().tolist()
        return [elements[start:stop] for start, stop in zip([0, *stops], stops)]

    def lattices(self, inputs: Inputs) -> Iterator[tuple[int, Lattice]]:
        """The network's scores, a chunk at a time with its offset, held to what is known without the network."""
        labels, known = len(self.labels), inputs.known[::-1]
        for offset, characters in inputs.chunks(_CHUNK_CHARACTERS):
            lattice = self.model.predict(characters)
            _forbid_blank_edges(lattice.scores, characters.data.ravel())
            while known and known[-1][0] < offset + len(lattice.scores):
                start, end, label = known.pop()
                scores = lattice.scores[start - offset : end - offset]
                scores.fill(FORBIDDEN)
                for t, tag in enumerate(span_tags(len(scores), self.labels.index(label), labels)):
                    scores[t, tag] = 0
            yield offset, lattice

    def to_bytes(self) -> bytes:
        content = {"labels": self.labels, "calibration": self.calibration, "model": self.model.to_bytes()}
        return storage.pack(content, compress=not any(node.shims for node in self.model.walk()))

    def from_bytes(self, data: bytes) -> None:
        content = storage.unpack(data, "address tagger", ["labels", "calibration", "model"])
        try:
            self.model.from_bytes(content["model"])
        except ValueError as error:
            raise ValueError(f"The saved address tagger does not fit the network in its config: {error}") from None
        self.labels, self.calibration = list(content["labels"]), content["calibration"].copy()


@kernel
def _forbid_blank_edges(scores: Floats, codes: Codes) -> None:
    """No element starts or ends with a space, and none holds a line break."""
    labels = scores.shape[1] // 4
    for t in range(len(codes)):
        if codes[t] == ord(" ") or codes[t] == ord("\n"):
            for tag in range(4 * labels):
                if tag // labels != INSIDE or codes[t] == ord("\n"):
                    scores[t, tag] = FORBIDDEN


@kernel
def _locate(spans: Ints, probabilities: Floats, offset: int, text_ends: Ints, calibration: Any, counts: Ints) -> Any:
    """Each span's offsets in the batch and in its own text, its label, and its confidence. Counts it for its text."""
    columns, confidences = np.empty((5, len(probabilities)), np.int32), np.empty(len(probabilities))
    text = 0
    for index in range(len(probabilities)):
        start, end, label = offset + spans[0, index], offset + spans[1, index], spans[2, index]
        while text_ends[text] <= start:
            text += 1
        base = text_ends[text - 1] if text else 0
        counts[text] += 1
        columns[0, index], columns[1, index] = start, end
        columns[2, index], columns[3, index], columns[4, index] = start - base, end - base, label
        probability = min(max(np.float64(probabilities[index]), 1e-5), 1 - 1e-5)
        log_odds = calibration[label, 0] * np.log(probability / (1 - probability)) + calibration[label, 1]
        confidences[index] = 1 / (1 + np.exp(-log_odds))
    return columns, confidences
