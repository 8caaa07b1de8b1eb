"""A teacher's probabilities in little space.

For each character there are six bytes: its three best tags, numbered for the standard labels, and their weights. A file
is a series of xz streams, so that it can grow. Its lines are a text's hash and those bytes in hexadecimal.
"""

import lzma
from collections.abc import Iterable
from pathlib import Path

import numpy as np

from ..elements import LABELS, LabelledSpan
from ..files import replacing
from ..models.crf import Lattice
from ..models.kernels import Floats
from .sample import Sample, text_hash

_KEPT, _STEPS = 3, 40


def compress(probabilities: Floats) -> bytes:
    """From (characters, tags)."""
    tags = np.argsort(-probabilities, axis=1)[:, :_KEPT]
    weights = np.rint(np.take_along_axis(probabilities, tags, axis=1) * _STEPS)
    weights[:, 0] = np.maximum(weights[:, 0], 1)
    return np.hstack([tags * (weights > 0), weights]).astype(np.uint8).tobytes()


def expand(teacher: bytes, labels: int = len(LABELS)) -> Floats:
    """To (characters, tags), for a model that may have more labels than the standard ones."""
    tags, weights = np.frombuffer(teacher, np.uint8).reshape(-1, 2, _KEPT).transpose(1, 0, 2)
    kinds, label = np.divmod(tags.astype(np.int64), len(LABELS))
    probabilities = np.zeros((len(tags), 4 * labels + 1), np.float32)
    for rank in range(_KEPT):
        probabilities[np.arange(len(tags)), kinds[:, rank] * labels + label[:, rank]] += weights[:, rank]
    return probabilities / probabilities.sum(axis=1, keepdims=True)


def best_spans(probabilities: Floats) -> list[LabelledSpan]:
    """The likeliest legal reading of one text."""
    transitions = np.zeros((len(LABELS) + 1,) * 2, np.float32)
    lattice = Lattice(np.log(probabilities + np.float32(1e-4)), np.array([len(probabilities)], np.int32), transitions)
    return [(start, end, LABELS[label]) for start, end, label in lattice.best_spans()[0].T.tolist()]


def read_teacher_tags(path: Path) -> dict[str, bytes]:
    """By the hash of the text. A file that is not there yet holds nothing."""
    lines = lzma.decompress(path.read_bytes()).decode("ascii").splitlines() if path.exists() else []
    return {key: bytes.fromhex(tags) for key, tags in map(str.split, lines)}


def append_teacher_tags(path: Path, tags: dict[str, bytes]) -> None:
    stream = lzma.compress("".join(f"{text_hash(text)} {row.hex()}\n" for text, row in tags.items()).encode("ascii"))
    with replacing(path) as temporary:
        temporary.write_bytes((path.read_bytes() if path.exists() else b"") + stream)


def attach_teacher_tags(path: Path, texts: Iterable[str]) -> list[Sample]:
    """The texts that the file has tags for."""
    tags = read_teacher_tags(path)
    found = ((text, tags.get(text_hash(text))) for text in texts)
    return [Sample(text, best_spans(expand(teacher)), teacher=teacher) for text, teacher in found if teacher]
