"""The tokenizer that the taggers train with."""

import re
from collections.abc import Callable

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import DummyTokenizer
from spacy.vocab import Vocab

_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    """spaCy keeps its strings as UTF-8, which has no lone surrogates. Their replacement keeps the offsets."""
    return _SURROGATE.sub("\ufffd", text)


class CharacterTokenizer(DummyTokenizer):
    """One token for each character, spaces included, so that a token's index is its offset."""

    def __init__(self, vocab: Vocab) -> None:
        self.vocab = vocab

    def __call__(self, text: str) -> Doc:
        return Doc(self.vocab, words=list(storable(text)), spaces=[False] * len(text))


def make_character_tokenizer() -> Callable[[Language], CharacterTokenizer]:
    return lambda nlp: CharacterTokenizer(nlp.vocab)
