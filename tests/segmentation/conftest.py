from pathlib import Path

import numpy as np
import pytest

from spacy_zh_address.segmentation import architectures, shipped_segmenter
from spacy_zh_address.segmentation.corpus import read_sentences
from spacy_zh_address.segmentation.segmenter import Segmenter


def randomised(model):
    rng = np.random.default_rng(0)
    for node in model.initialize().walk():
        for name in node.param_names:
            node.set_param(name, rng.normal(0, 0.3, node.get_param(name).shape).astype(np.float32))
    return model


@pytest.fixture(scope="session")
def ambiguous():
    return read_sentences(Path(__file__).parents[2] / "examples" / "ambiguous.txt")


@pytest.fixture(scope="session")
def random_transition():
    return lambda beam_size: randomised(architectures.build_transition_segmenter(8, 16, 6, 0.0, 6, 8, beam_size))


@pytest.fixture(scope="session", params=["shipped", "matching", "blocks", "transition"])
def segmenter(request, random_transition):
    """One of each method. Random weights cut anywhere, which tests the rules harder than trained ones do."""
    return {
        "shipped": shipped_segmenter,
        "matching": lambda: Segmenter.matching(["杭州", "杭州市", "州 市", "1号", "a杭"]),
        "blocks": lambda: Segmenter(randomised(architectures.build_block_segmenter(16))),
        "transition": lambda: Segmenter(random_transition(4)),
    }[request.param]()
