"""`Parser`, and the functions that use a default one."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

from .address import Address
from .collector import collector_paused
from .divisions.resolver import Area, Resolver, Scope
from .elements import Tagger
from .grouping import is_address, split_addresses
from .limits import check_text
from .models.loading import load_tagger
from .stages import describe, find_elements, parse_texts

if TYPE_CHECKING:
    from spacy.language import Language

Hint = str | int | None  # a division's name or code

_BATCH_CHARACTERS = 8192


class Parser:
    """Parses addresses. One parser may serve many threads, and can be pickled.

    `model` is a trained pipeline (its folder, its package's name, or loaded), or any object with a `tag` method.
    `divisions` is a file of additions and corrections to the division table. `within` is the default hint.
    """

    def __init__(
        self,
        model: "str | Path | Language | Tagger | None" = None,
        divisions: str | Path | Resolver | None = None,
        within: Hint = None,
    ) -> None:
        self.tagger, saved_resolver = load_tagger(model)
        if divisions is None and saved_resolver:
            divisions = saved_resolver
        self.resolver = divisions if isinstance(divisions, Resolver) else Resolver(divisions)
        self.within = within
        self._scope(None)  # a bad hint fails here, not at the first text

    def parse(self, text: str, within: Hint = None) -> Address:
        """`within` names a division that the address is known to lie in."""
        check_text(text)
        return parse_texts(self.tagger, self.resolver, [text], [self._scope(within)])[0]

    def parse_many(self, texts: Iterable[str], within: Hint | Iterable[Hint] = None) -> Iterator[Address]:
        """Lazy and in order. `within` is one hint for all the texts, or one for each."""
        if isinstance(texts, str | bytes) or not isinstance(texts, Iterable):
            raise TypeError(
                f"Expected an iterable of strings, but got {type(texts).__name__}. For one text, use parse."
            )
        if isinstance(within, Iterable) and not isinstance(within, str):
            return self._parse_rows(self._pair(texts, within))
        return self._parse_rows(zip(texts, repeat(self._scope(within))))

    def extract(self, text: str, within: Hint = None) -> list[Address]:
        """Each address in a paragraph or a document, resolved by itself, with offsets into the whole text."""
        check_text(text)
        scope, groups = self._scope(within), split_addresses(text, find_elements(self.tagger, [text])[0])
        return [describe(text, group, group, self.resolver, scope) for group in groups if is_address(group)]

    def area(self, name_or_code: str | int) -> Area:
        """A division, with its parents, children and former names."""
        return self.resolver.area(name_or_code)

    def _scope(self, within: Hint) -> Scope | None:
        return self.resolver.scope(within) or self.resolver.scope(self.within)

    def _pair(self, texts: Iterable[str], hints: Iterable[Hint]) -> Iterator[tuple[str, Scope | None]]:
        scopes = map(self._scope, hints)
        mismatch = ValueError("`within` must be one hint, or exactly one for each text.")
        for text in texts:
            try:
                yield text, next(scopes)
            except StopIteration:
                raise mismatch from None
        for _ in scopes:
            raise mismatch

    def _parse_rows(self, rows: Iterator[tuple[str, Scope | None]]) -> Iterator[Address]:
        for texts, scopes in _batches(rows):
            with collector_paused():
                addresses = parse_texts(self.tagger, self.resolver, texts, scopes)
            yield from addresses


def _batches(rows: Iterator[tuple[str, Scope | None]]) -> Iterator[tuple[list[str], list[Scope | None]]]:
    """Bounded by characters. The rows before a bad one still come out, so an error tells which row it was."""
    texts: list[str] = []
    scopes: list[Scope | None] = []
    size = 0
    try:
        for text, scope in rows:
            check_text(text)
            texts.append(text)
            scopes.append(scope)
            size += len(text) + 1
            if size >= _BATCH_CHARACTERS:
                yield texts, scopes
                texts, scopes, size = [], [], 0
    except Exception:
        yield texts, scopes
        raise
    yield texts, scopes


@cache
def default_parser() -> Parser:
    return Parser()


def parse(text: str, within: Hint = None) -> Address:
    """The elements, divisions and contacts of one text."""
    return default_parser().parse(text, within)


def parse_many(texts: Iterable[str], within: Hint | Iterable[Hint] = None) -> Iterator[Address]:
    """Like `parse`, but lazy, batched and several times faster."""
    return default_parser().parse_many(texts, within)


def extract(text: str, within: Hint = None) -> list[Address]:
    """One `Address` for each address in a longer text."""
    return default_parser().extract(text, within)


def area(name_or_code: str | int) -> Area:
    """A division, with its parents, children and former names."""
    return default_parser().area(name_or_code)
