"""Tokens for a search engine: terms with offsets and positions, without stop words, and with divisions' other names."""

import json
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import accumulate, groupby, pairwise
from operator import attrgetter
from typing import NamedTuple

from ..divisions.names import short_names
from ..elements import DIVISION_LABELS, Element
from ..grouping import split_addresses
from ..limits import check_text
from ..normalize import fold
from ..parser import Parser, default_parser
from ..stages import describe, find_elements
from . import shipped_segmenter
from .segmenter import Segmenter, checked_list

STOP_WORDS = frozenset("的 了 着 是 在 和 与 及 或 而 之 把 被 也 吗 呢 吧 啊 以及 或者".split())  # noqa: SIM905

Names = dict[tuple[int, int], list[str]]  # for the offsets of each division in a text, its other names


class SearchToken(NamedTuple):
    """`kind` is "word" for what is written, "synonym" for a division's other name, and "part" for a word inside one."""

    term: str  # half-width, lower-case and simplified
    start: int
    end: int
    position: int
    kind: str


class Analyzer:
    """Use the same one for documents and for queries. Threads may share it.

    With `addresses=False` no parser runs, and the tokens are only the segmenter's words.
    """

    def __init__(
        self,
        segmenter: Segmenter | None = None,
        parser: Parser | None = None,
        *,
        stop_words: Iterable[str] = STOP_WORDS,
        addresses: bool = True,
    ) -> None:
        self.segmenter = segmenter or shipped_segmenter()
        self.parser = (parser or default_parser()) if addresses else None
        self.stop_words = frozenset(map(fold, checked_list(stop_words)))

    def tokens(self, text: str) -> list[SearchToken]:
        """In order. A division takes one position, and a stop word leaves its position empty."""
        return self.tokens_many([text])[0]

    def tokens_many(self, texts: Iterable[str]) -> list[list[SearchToken]]:
        texts = list(checked_list(texts))
        for text in texts:
            check_text(text)
        found = find_elements(self.parser.tagger, texts) if self.parser else [[] for _ in texts]
        names = list(map(self._division_names, texts, found))
        pieces = list(map(_pieces, texts, found, names))
        # Each element is cut by itself, so that it has the same words in a query as in a document.
        words = iter(self.segmenter.cut([text[start:end] for text, row in zip(texts, pieces) for start, end in row]))
        ends = [[start + end for start, _ in row for end in next(words)] for row in pieces]
        return [list(self._tokens(*each)) for each in zip(texts, ends, names)]

    def query(self, text: str) -> list[list[str]]:
        """A document matches if it has one term from each of these lists."""
        tokens = (token for token in self.tokens(text) if token.kind != "part")
        return [[token.term for token in group] for _, group in groupby(tokens, attrgetter("position"))]

    def _division_names(self, text: str, elements: list[Element]) -> Names:
        if not self.parser or not elements:
            return {}
        names: Names = {}
        resolver = self.parser.resolver
        for group in split_addresses(text, elements):
            address = describe(text, group, group, resolver, resolver.scope(self.parser.within))
            for level, how, start, end in address.evidence:
                if how != "inferred" and start is not None and end is not None:
                    names.setdefault((start, end), []).append(getattr(address, level))
        settled = {at for start, end in names for at in range(start, end)}
        for label, start, end, _, _ in elements:
            if label in DIVISION_LABELS and settled.isdisjoint(range(start, end)):
                names[start, end] = []  # which 朝阳区 it is may be open, but its short name is not
        return names

    def _tokens(self, text: str, ends: list[int], names: Names) -> Iterator[SearchToken]:
        folded, division_ends = fold(text), dict(names.keys())
        position, covered, given = -1, 0, {}
        for start, end in zip([0, *ends], ends):
            if start >= covered and start in division_ends and folded[start : division_ends[start]].isprintable():
                position, covered = position + 1, division_ends[start]
                full = [folded[start:covered], *map(fold, names[start, covered])]
                given = dict.fromkeys([*full, *(short for name in full for short in short_names(name))])
                for index, term in enumerate(given):
                    yield SearchToken(term, start, covered, position, "synonym" if index else "word")
            term, is_part = folded[start:end], start < covered
            if any(map(str.isalnum, term)):
                position += not is_part
                if term not in self.stop_words and not (is_part and term in given):
                    yield SearchToken(term, start, end, position, "part" if is_part else "word")


def _pieces(text: str, elements: list[Element], names: Names) -> list[tuple[int, int]]:
    spans = [(0, len(text)), *names, *((element.start, element.end) for element in elements)]
    return list(pairwise(sorted({at for span in spans for at in span})))


@cache
def default_analyzer() -> Analyzer:
    return Analyzer()


def search_tokens(text: str) -> list[SearchToken]:
    """The tokens to index for a text."""
    return default_analyzer().tokens(text)


def to_plain(tokens: Iterable[SearchToken]) -> str:
    """The terms with spaces between them, for a field that has a whitespace tokenizer."""
    return " ".join(token.term for token in tokens)


def to_preanalyzed(text: str, tokens: Sequence[SearchToken]) -> str:
    """The JSON value of Solr's `PreAnalyzedField`, which keeps positions and offsets. Java counts in UTF-16 units."""
    offsets = list(accumulate((1 + (character > "\uffff") for character in text), initial=0))
    previous = [-1, *(token.position for token in tokens)]
    stream = [
        {"t": term, "s": offsets[start], "e": offsets[end], "i": position - before, "y": kind}
        for (term, start, end, position, kind), before in zip(tokens, previous)
    ]
    return json.dumps({"v": "1", "str": text, "tokens": stream}, ensure_ascii=False)
