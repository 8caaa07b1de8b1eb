"""Finding the tagger in whatever a user passes as `model`."""

from functools import cache
from pathlib import Path
from typing import Any

from ..collector import collector_paused
from ..divisions.resolver import Resolver
from ..elements import Tagger


def load_tagger(model: Any) -> tuple[Tagger, Resolver | None]:
    """The tagger, and the resolver that was saved beside it, if there is one."""
    if model is None:
        return _shipped_tagger(), None
    if hasattr(model, "tag"):
        return model, None
    if isinstance(model, str | Path):
        import spacy

        model = spacy.load(model, exclude=["address_segmenter"])
    if not hasattr(model, "pipeline"):
        raise TypeError(f"Expected a pipeline, its name or its folder as the model, but got {type(model).__name__}.")
    pipes = [pipe for _, pipe in reversed(model.pipeline)]
    taggers = [pipe for pipe in pipes if hasattr(pipe, "tag")]
    if not taggers:
        raise ValueError("The pipeline has no address_ner, address_ruler or zh_address component.")
    return taggers[0], next((pipe.resolver for pipe in pipes if hasattr(pipe, "resolver")), None)


@cache
@collector_paused()
def _shipped_tagger() -> Tagger:
    """Built from the pipeline's own config and weights, but without spaCy, which is slow to import."""
    from thinc.api import Config

    from zh_address import PIPELINE

    from .architectures import build_crf_tagger, build_recurrent_encoder
    from .tagger import NetworkTagger

    settings = Config().from_disk(PIPELINE / "config.cfg")["components"]["address_ner"]["model"]
    encoder = build_recurrent_encoder(**{key: value for key, value in settings["encoder"].items() if key[0] != "@"})
    tagger = NetworkTagger(build_crf_tagger(encoder, settings["learn_transitions"]))
    tagger.from_bytes((PIPELINE / "address_ner" / "model").read_bytes())
    return tagger
