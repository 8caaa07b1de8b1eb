"""spaCy's entity ruler over characters, as a `Tagger`."""

from collections import Counter
from collections.abc import Iterable, Sequence

import spacy

from ..components.annotations import write_entities
from ..components.characters import CharacterTokenizer
from ..divisions.names import LEVELS
from ..divisions.table import load_table
from ..elements import Element, LabelledSpan
from ..normalize import mask
from ..training.sample import Sample
from .patterns import NAMED, NUMBERED

Pattern = tuple[str, str]  # masked text, label


def count_patterns(samples: Iterable[Sample], threshold: int) -> list[Pattern]:
    """Each text and label that stand together at least `threshold` times, the rarest first."""
    counts = Counter((mask(sample.text[start:end]), label) for sample in samples for start, end, label in sample.spans)
    return [pattern for pattern, count in reversed(counts.most_common()) if count >= threshold]


def division_patterns() -> list[Pattern]:
    """Full names, and short ones above the township, whose short names are mostly ordinary words."""
    patterns = {}
    for unit in sorted(load_table().units, key=lambda unit: -LEVELS.index(unit.level)):
        for name in (unit.name, *(() if unit.label == "town" else unit.short_names)):
            patterns[mask(name)] = unit.label
    return list(patterns.items())


class RuleTagger:
    def __init__(self, patterns: Sequence[Pattern], *, regular_expressions: bool) -> None:
        # A pipeline of its own: patterns are matched by token, and the user's tokens may be words.
        self.nlp = spacy.blank("zh")
        self.nlp.tokenizer = CharacterTokenizer(self.nlp.vocab)
        self.regular_expressions = regular_expressions
        if patterns:
            ruler = self.nlp.add_pipe("entity_ruler")
            ruler.add_patterns([{"label": label, "pattern": text} for text, label in patterns])  # type: ignore[attr-defined]

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        return [
            [Element(label, start, end, text[start:end], 1.0) for start, end, label in self._spans(mask(text))]
            for text in texts
        ]

    def _spans(self, masked: str) -> list[LabelledSpan]:
        doc = self.nlp.make_doc(masked)
        if self.regular_expressions:
            write_entities(doc, [(*found.span(), str(found.lastgroup)) for found in NUMBERED.finditer(masked)])
        spans = [(entity.start, entity.end, entity.label_) for entity in self.nlp(doc).ents]
        return _fill_gaps(masked, spans) if self.regular_expressions else spans


def _fill_gaps(masked: str, spans: list[LabelledSpan]) -> list[LabelledSpan]:
    """Pieces that touch are joined: a place with the place before it, and a bare ending (北路) with its name."""
    gaps = zip([0, *(end for _, end, _ in spans)], [*(start for start, _, _ in spans), len(masked)])
    guessed = {(*found.span(), str(found.lastgroup)) for gap in gaps for found in NAMED.finditer(masked, *gap)}
    merged: list[LabelledSpan] = []
    for start, end, label in sorted([*spans, *guessed]):
        if (start, end, label) in guessed and label != "poi" and merged and merged[-1][1] == start and end - start < 3:
            start = merged.pop()[0]
        while label in ("poi", "subpoi") and merged and merged[-1][1:] == (start, "poi"):
            start, label = merged.pop()[0], "poi"
        merged.append((start, end, label))
    return merged
