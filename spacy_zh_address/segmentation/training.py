"""What `address_segmenter` needs to train: a starting point, and the right cuts of reference Docs."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from spacy.tokens import Doc
from thinc.api import Model

from ..components.annotations import token_offsets
from ..models.gazetteer import Gazetteer
from .batches import CUT, OPEN, Batch, Cuts, read_batch
from .corpus import UNSURE_OFFSETS
from .dictionary import read_dictionary
from .segmenter import Segmenter

Source = bool | str | Path | None  # a path, True for the shipped segmenter's, or nothing


def read_references(docs: Iterable[Doc]) -> tuple[Batch, Cuts]:
    texts, cuts = [], [np.zeros(0, np.int8)]
    for doc in docs:
        texts.append(doc.text)
        starts, ends = token_offsets(doc)
        right = np.zeros(len(texts[-1]) + 1, np.int8)
        right[doc.user_data.get(UNSURE_OFFSETS, [])] = OPEN
        right[starts + ends] = CUT
        cuts.append(right[:-1])
    return read_batch(texts), np.concatenate(cuts)


def initialize(model: Model, references: Iterable[Doc], dictionary: Source, pretrained: Source) -> None:
    if model.name == "matching_segmenter":
        model.initialize(*read_references(references))
        return
    model.initialize()
    if pretrained:
        _copy_weights(Segmenter.load(None if pretrained is True else pretrained).model, model)
    if model.has_ref("encoder"):
        model.get_ref("encoder").attrs["dictionary"] = _load_dictionary(dictionary)


def _load_dictionary(source: Source) -> Gazetteer:
    if source is True:
        return Segmenter.load().model.get_ref("encoder").attrs["dictionary"]
    return read_dictionary(source) if source else Gazetteer({})


def _copy_weights(source: Model, target: Model) -> None:
    def shapes(model: Model) -> list[tuple[int, ...]]:
        return [node.get_param(name).shape for node in model.walk() for name in node.param_names]

    if shapes(source) != shapes(target):
        raise ValueError(
            f"The pretrained segmenter is a {source.name} with {source.attrs['settings']}, which does not fit a "
            f"{target.name} with {target.attrs['settings']}. Pretrain with the config that you train with."
        )
    for old, new in zip(source.walk(), target.walk()):
        for name in new.param_names:
            new.set_param(name, old.get_param(name))
