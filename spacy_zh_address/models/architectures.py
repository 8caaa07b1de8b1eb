"""The taggers that configs name: each is an encoder under the one CRF."""

from collections.abc import Callable
from typing import Any

import numpy as np
from thinc.api import Dropout, Model, NumpyOps, chain, residual
from thinc.types import Ragged

from .crf import Lattice, crf, tag_count
from .features import hashed_features
from .layers import Layer, convolution, dense, embedding_sum
from .lstm import bilstm


def build_crf_tagger(encoder: Model, learn_transitions: bool = True) -> Model[Ragged, Lattice]:
    """Masked code points to a `Lattice`. The encoder's reference "output" is the layer that scores the tags."""
    decoder = crf(learn_transitions)
    model: Model[Ragged, Lattice] = Model(
        "crf_tagger",
        _forward,
        init=_initialize,
        layers=[encoder, decoder],
        dims={"labels": None},
        refs={"output": encoder.get_ref("output"), "crf": decoder},
    )
    for node in model.walk():
        if not node.shims:  # our kernels read NumPy arrays; only a transformer goes to the GPU
            node.ops = NumpyOps()
    return model


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    tags = tag_count(model.get_dim("labels"))
    model.get_ref("output").set_dim("nO", tags)
    model.get_ref("crf").set_dim("nI", tags)
    for layer in model.layers:
        layer.initialize()


def _forward(model: Model, characters: Ragged, is_train: bool) -> tuple[Lattice, Callable]:
    encoder, decoder = model.layers
    scores, backprop_encoder = encoder(characters, is_train)
    lattice, backprop_decoder = decoder(scores, is_train)
    return lattice, lambda gradient: backprop_encoder(backprop_decoder(gradient))


def add_label(tagger: Model) -> None:
    """Make room in a trained tagger for one more label, which starts out unlikely."""
    labels, output, decoder = tagger.get_dim("labels"), tagger.get_ref("output"), tagger.get_ref("crf")
    columns = [labels, 2 * labels, 3 * labels, 4 * labels]
    weights = {
        name: np.insert(output.get_param(name), columns, -2 if name == "b" else 0, axis=-1)
        for name in output.param_names
    }
    transitions = np.insert(np.insert(decoder.get_param("T"), labels, 0, axis=0), labels, 0, axis=1)
    _resize(tagger, "labels", labels + 1, {})
    _resize(output, "nO", tag_count(labels + 1), weights)
    _resize(decoder, "nI", tag_count(labels + 1), {"T": transitions})


def _resize(layer: Model, dimension: str, size: int, parameters: dict[str, Any]) -> None:
    for name in parameters:  # Thinc resizes a layer only while it has none
        layer.set_param(name, None)
    layer.set_dim(dimension, size, force=True)
    for name, values in parameters.items():
        layer.set_param(name, np.ascontiguousarray(values))
        layer.set_grad(name, np.zeros(values.shape, np.float32))


def _encoder(*layers: Model) -> Layer:
    model: Layer = chain(*layers)
    model.init = _initialize_layers
    model.set_ref("output", layers[-1])
    return model


def _initialize_layers(model: Model, X: Any = None, Y: Any = None) -> None:
    """Needs no sample data: only a transformer's width is unknown until it is loaded."""
    for layer in model.layers:
        if layer.has_dim("nI") is None and layer.name == "dense":
            layer.set_dim("nI", model.layers[0].get_dim("nO"))
        layer.initialize()


def build_template_encoder(templates: list[list[int]], bits: list[int], gazetteer: bool = False) -> Layer:
    """The classic CRF's scores: one weight for each feature and tag."""
    features = hashed_features(templates, bits, gazetteer)
    return _encoder(features, embedding_sum(features.get_dim("nV"), None))


def build_recurrent_encoder(
    templates: list[list[int]], bits: list[int], width: int, convolutions: int, lstms: int, gazetteer: bool = True
) -> Layer:
    """Summed embeddings, then residual convolutions over three characters, then residual BiLSTMs."""
    features = hashed_features(templates, bits, gazetteer)
    return _encoder(
        features,
        embedding_sum(features.get_dim("nV"), width),
        Dropout(),
        *[convolution(width) for _ in range(convolutions)],
        *[residual(bilstm(width, width // 2)) for _ in range(lstms)],
        Dropout(),
        dense(width, None),
    )


def build_transformer_encoder(
    name: str,
    prompt: bool = False,
    adversarial: float = 0.0,
    delayed: bool = False,
    transformer_config: dict[str, Any] = {},  # noqa: B006
) -> Layer:
    """A pretrained transformer, by its Hugging Face name or folder. See `transformer.character_transformer`."""
    try:
        from .transformer import character_transformer
    except ImportError as error:
        raise ImportError('Transformer models need an extra: pip install ".[transformers]"') from error
    transformer = character_transformer(name, prompt, adversarial, delayed, transformer_config)
    return _encoder(transformer, Dropout(), dense(None, None))
