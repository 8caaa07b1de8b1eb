"""A pretrained transformer as an encoder of characters, through spacy-transformers."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from typing import Any

import numpy as np
import torch
from spacy_transformers.data_classes import WordpieceBatch
from spacy_transformers.layers.transformer_model import TransformerModel
from thinc.api import Model
from thinc.types import Ragged
from transformers.utils.generic import ModelOutput

from ..normalize import to_text
from .adversary import DelayedAttack
from .features import division_gazetteer
from .gazetteer import Gazetteer
from .layers import Forward, Layer

_LEVEL_WORDS = "省市县乡园"  # in the order of the gazetteer's bits
_LONGEST_PROMPT = 64


def character_transformer(name: str, prompt: bool, adversarial: float, delayed: bool, config: dict[str, Any]) -> Layer:
    """Masked code points (n,) to (n, width). Each character is one piece, since word pieces would merge digits.

    With `prompt`, a second segment lists the division names in the text, each with its levels.
    `adversarial` is the size of the step that training takes against the embeddings (FGM: Miyato et al., 2017).
    With `delayed`, the step comes from the epoch before, and costs no second pass.
    """
    transformer = TransformerModel(name, get_spans=list, tokenizer_config={}, transformer_config=dict(config))
    attrs = {"prompt": prompt, "gazetteer": Gazetteer({})}
    model: Layer = Model("characters", _forward, init=_initialize, layers=[transformer], dims={"nO": None}, attrs=attrs)
    if adversarial and delayed:
        model.attrs["attack"] = DelayedAttack(adversarial)
    elif adversarial:
        model.attrs["adversary"] = partial(_perturbed, transformer, adversarial)
    return model


def _initialize(model: Model, X: Any = None, Y: Any = None) -> None:
    model.set_dim("nO", model.layers[0].initialize().get_dim("nO"))
    if model.attrs["prompt"]:
        model.attrs["gazetteer"] = division_gazetteer()


@contextmanager
def _perturbed(transformer: Any, size: float) -> Iterator[None]:
    embeddings = transformer.transformer.get_input_embeddings().weight
    step = size * torch.nn.functional.normalize(embeddings.grad.flatten(), dim=0).view_as(embeddings)
    embeddings.data += step
    yield
    embeddings.data -= step


def write_prompt(text: str, matches: list[int]) -> str:
    """The longest names from left to right, each followed by its levels: 杭州市西湖 gives 杭州市:市;西湖:县乡;"""
    prompt, start = "", 0
    while start < len(text):
        length, kinds = matches[start] >> 16, matches[start] & 0xFFFF
        if length:
            levels = "".join(word for bit, word in enumerate(_LEVEL_WORDS) if (kinds | kinds >> 5) >> bit & 1)
            prompt += f"{text[start : start + length]}:{levels};"
        start += max(length, 1)
    return prompt[:_LONGEST_PROMPT]


def character_pieces(tokenizer: Any, texts: list[str], prompts: list[str]) -> WordpieceBatch:
    rows = [
        [tokenizer.cls_token, *text, tokenizer.sep_token, *prompt, *[tokenizer.sep_token] * bool(prompt)]
        for text, prompt in zip(texts, prompts)
    ]
    lengths = list(map(len, rows))
    ids = np.full((len(rows), max(lengths)), tokenizer.pad_token_id, np.int64)
    for ids_row, row in zip(ids, rows):
        ids_row[: len(row)] = tokenizer.convert_tokens_to_ids(row)
    columns = np.arange(max(lengths))
    attention = (columns < np.array(lengths)[:, None]).astype(np.float32)
    segments = (columns >= np.array([len(text) + 2 for text in texts])[:, None]).astype(np.int64)
    return WordpieceBatch(rows, ids, attention, lengths, segments)


def _forward(model: Model, characters: Ragged, is_train: bool) -> Forward:
    transformer: Any = model.layers[0]
    codes, lengths = characters.data.ravel(), characters.lengths
    cuts = np.cumsum(lengths)[:-1]
    texts = [to_text(part) for part in np.split(codes, cuts)]
    prompts = [""] * len(texts)
    if model.attrs["prompt"]:
        matches = np.split(model.attrs["gazetteer"].match(codes, lengths)[:, 0], cuts)
        prompts = [write_prompt(text, found.tolist()) for text, found in zip(texts, matches)]
    pieces = character_pieces(transformer.tokenizer, texts, prompts)
    attack = model.attrs.get("attack") if is_train else None
    with attack.against(transformer.transformer.get_input_embeddings(), texts) if attack else nullcontext():
        output, backprop_pieces = transformer.layers[0](pieces, is_train)
    hidden = output.last_hidden_state
    columns = np.arange(hidden.shape[1])
    is_character = torch.from_numpy((columns > 0) & (columns <= lengths[:, None])).to(hidden.device)

    def backprop(d_vectors: Ragged) -> None:
        d_hidden = torch.zeros_like(hidden)
        d_hidden[is_character] = torch.from_numpy(d_vectors.data).to(hidden.device)
        backprop_pieces(ModelOutput(last_hidden_state=d_hidden))

    return Ragged(hidden.detach()[is_character].cpu().numpy(), lengths), backprop
