"""The template language of the files in data/.

A line `@name` starts a rule, and the words after it are the rule's alternatives. A line that starts with `# ` is a
comment. In an alternative:

    3*...           makes it three times as likely
    {rule}          expands a rule
    {rule?30}       does so 30% of the time
    {$city}         is a name from the division path in hand
    {1-30} {01-12}  draw a number; {一-十} draws a Chinese numeral, and {A-Z} a letter
    <poi:...>       labels what it encloses; labels do not nest
    ␣ ⇥ ↵ ␍ ∅       are a space, a tab, a line feed, a carriage return and nothing
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from .pieces import PLAIN, Piece

# An expansion is one string, in which this character stands before a label, after it, and after its text.
_MARK = "\x01"
_BLANKS = str.maketrans({"␣": " ", "⇥": "\t", "↵": "\n", "␍": "\r", "∅": None, ">": _MARK})
_WEIGHT = re.compile(r"(\d+)\*(.+)")
_LABEL = re.compile(r"<(\w+):")
_REFERENCE = re.compile(r"\{([^{}]+)\}")
_DIGITS = ["", *"一二三四五六七八九"]
_NUMERALS = [*_DIGITS, *(tens + "十" + ones for tens in ["", *_DIGITS[2:]] for ones in _DIGITS)]


class Scope(NamedTuple):
    """What one expansion draws on."""

    random: Callable[[], float]
    names: Mapping[str, str] = {}


Expander = Callable[[Scope], str]


class Grammar:
    """Rules compiled to closures. `word_lists` adds rules whose alternatives are plain words."""

    def __init__(self, source: str, word_lists: Mapping[str, Sequence[str]]) -> None:
        self._sources = _read_rules(source)
        self._rules = {name: _one_of(words) for name, words in word_lists.items()}
        for name in self._sources:
            self._rule(name)

    def text(self, rule: str, scope: Scope) -> str:
        """An expansion of a rule that labels nothing."""
        return self._rules[rule](scope)

    def pieces(self, rule: str, scope: Scope) -> list[Piece]:
        parts = self._rules[rule](scope).split(_MARK)
        pieces = [(parts[0], PLAIN)] if parts[0] else []
        for index in range(1, len(parts), 3):
            pieces.append((parts[index + 1], parts[index]))
            if parts[index + 2]:
                pieces.append((parts[index + 2], PLAIN))
        return pieces

    def _rule(self, name: str) -> Expander:
        if name not in self._rules:
            if name not in self._sources:
                raise ValueError(f"A template refers to {{{name}}}, and no rule has that name.")
            options: list[str | Expander] = []
            for word in self._sources[name]:
                weighted = _WEIGHT.fullmatch(word)
                options += [self._template(weighted[2])] * int(weighted[1]) if weighted else [self._template(word)]
            self._rules[name] = _one_of(options)
        return self._rules[name]

    def _template(self, template: str) -> str | Expander:
        parts = _REFERENCE.split(_LABEL.sub(rf"{_MARK}\1{_MARK}", template).translate(_BLANKS))
        return _joined(parts[::2], [self._reference(reference) for reference in parts[1::2]])

    def _reference(self, reference: str) -> Expander:
        if reference.startswith("$"):
            name = reference[1:]
            return lambda scope: scope.names[name]
        if "?" in reference:
            name, percent = reference.split("?")
            rule, chance = self._rule(name), int(percent) / 100
            return lambda scope: rule(scope) if scope.random() < chance else ""
        return _in_range(*reference.split("-")) if "-" in reference else self._rule(reference)


def _read_rules(source: str) -> dict[str, list[str]]:
    rules: dict[str, list[str]] = {}
    words: list[str] = []
    for line in source.splitlines():
        if line.startswith("@"):
            if line[1:] in rules:
                raise ValueError(f"The rule {line} is defined twice.")
            words = rules[line[1:]] = []
        elif not line.startswith("# "):
            words += line.split()
    return rules


def _one_of(options: Sequence[str | Expander]) -> Expander:
    count = len(options)

    def expand(scope: Scope) -> str:
        option = options[int(scope.random() * count)]
        return option if isinstance(option, str) else option(scope)

    return expand


def _joined(literals: list[str], expanders: list[Expander]) -> str | Expander:
    """The expansions with a literal before, between and after them. The short cases are unrolled for speed."""
    if not expanders:
        return literals[0]
    if len(expanders) == 1:
        (only,), (before, after) = expanders, literals
        return (lambda scope: f"{before}{only(scope)}{after}") if before or after else only
    if len(expanders) == 2:
        (first, second), (before, between, after) = expanders, literals
        return lambda scope: f"{before}{first(scope)}{between}{second(scope)}{after}"
    before, rest = literals[0], list(zip(expanders, literals[1:]))
    return lambda scope: before + "".join([expander(scope) + literal for expander, literal in rest])


def _in_range(first: str, last: str) -> Expander:
    if first in _NUMERALS:
        return _one_of(_NUMERALS[_NUMERALS.index(first) : _NUMERALS.index(last) + 1])
    if first.isalpha():
        return _one_of([chr(code) for code in range(ord(first), ord(last) + 1)])
    low, count, width = int(first), int(last) - int(first) + 1, len(first)
    return lambda scope: str(low + int(scope.random() * count)).zfill(width)
