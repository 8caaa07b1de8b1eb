"""The peer to beat: python-crfsuite with nine character templates, trained on CCKS train."""

from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from spacy_zh_address.elements import Element
from spacy_zh_address.training.corpus import read_samples
from spacy_zh_address.training.schemes import spans_to_tags, tags_to_spans

MODEL = Path("training/peer.crfsuite")


def features(text: str) -> list[list[str]]:
    """The five characters around each one, and the four pairs among them."""
    padded = f"^^{text}$$"
    return [
        ["a" + a, "b" + b, "c" + c, "d" + d, "e" + e, "f" + a + b, "g" + b + c, "h" + c + d, "i" + d + e]
        for a, b, c, d, e in zip(padded, padded[1:], padded[2:], padded[3:], padded[4:])
    ]


def train() -> None:
    trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.1, "max_iterations": 100}, verbose=False)
    for sample in read_samples("corpus/converted/train.spacy"):
        trainer.append(features(sample.text), spans_to_tags(sample.spans, len(sample.text)))
    MODEL.parent.mkdir(exist_ok=True)
    trainer.train(str(MODEL))


class CRFsuite:
    def __init__(self) -> None:
        if not MODEL.exists():
            train()
        self.tagger = pycrfsuite.Tagger()
        self.tagger.open(str(MODEL))

    def tags(self, texts: Sequence[str]) -> list[list[str]]:
        """What is timed: features and tags, with no spans built."""
        return [self.tagger.tag(features(text)) for text in texts]

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        """For scoring. It gets digits and letters as CCKS masks them, or it would know none of them."""
        masked = ["".join("0" if c.isdigit() else "A" if c.isascii() and c.isalpha() else c for c in t) for t in texts]
        return [
            [Element(label, start, end, text[start:end], 1.0) for start, end, label in tags_to_spans(tags)]
            for text, tags in zip(texts, self.tags(masked))
        ]
