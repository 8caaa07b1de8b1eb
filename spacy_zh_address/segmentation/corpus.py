"""Segmented corpora: a sentence a line, with blanks between its words."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

from ..files import open_text

UNSURE = "¦"  # between two characters: the corpus does not say whether a word ends there
UNSURE_OFFSETS = "zh_address.unsure"


def read_sentences(path: str | Path) -> list[list[str]]:
    with open_text(path) as lines:
        return [words for line in lines if (words := line.split())]


def write_sentences(path: Path, sentences: Iterable[Sequence[str]]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(" ".join(words) + "\n" for words in sentences), encoding="utf-8")


def make_word_corpus(paths: list[str]) -> Callable[[Language], Iterator[Example]]:
    """A reader for `[corpora]` in a config."""

    def read(nlp: Language) -> Iterator[Example]:
        return (sentence_to_example(nlp, words) for path in paths for words in read_sentences(path))

    return read


def sentence_to_example(nlp: Language, words: Sequence[str]) -> Example:
    pieces = " ".join(words).split(UNSURE)
    words = "".join(pieces).split()
    reference = Doc(nlp.vocab, words, [False] * len(words))
    reference.user_data[UNSURE_OFFSETS] = list(accumulate(len(piece) - piece.count(" ") for piece in pieces[:-1]))
    return Example(nlp.make_doc("".join(words)), reference)
