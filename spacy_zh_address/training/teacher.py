"""The teacher of distillation: trained taggers that vote, held to what is known without them."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ..divisions.table import Unit, load_table
from ..elements import EXTRA_LABELS, LABELS, Element, LabelledSpan, Tagger
from ..models.inputs import prepare
from ..models.kernels import Floats
from ..models.tagger import NetworkTagger
from .teacher_tags import best_spans

_CERTAIN = 0.95


class Teacher:
    """`members` are taggers with their weights in the vote. They see masked text, as every network does.

    `extras` is a tagger that has learned the seven labels that CCKS lacks. Where it is sure of one, that stands.
    """

    def __init__(self, members: Sequence[tuple[NetworkTagger, float]], extras: Tagger | None = None) -> None:
        if any(tuple(member.labels) != LABELS for member, _ in members):
            raise ValueError("A teacher must have the standard labels, and no others.")
        self.members, self.extras = members, extras
        self._units: dict[str, list[Unit]] = defaultdict(list)
        for unit in load_table().units:
            self._units[unit.name].append(unit)

    def probabilities(self, texts: Sequence[str]) -> list[Floats]:
        """(characters, tags) for each text. None may be empty."""
        inputs = prepare(texts)
        known = list(inputs.known)
        taken = np.zeros(len(inputs.codes), bool)
        for start, end, _ in known:
            taken[start:end] = True
        found = self.extras.tag(texts) if self.extras else [[]] * len(texts)
        for text, text_end, elements in zip(texts, inputs.text_ends.tolist(), found):
            sure = [
                (start, end, label) for label, start, end, _, p in elements if label in EXTRA_LABELS and p > _CERTAIN
            ]
            for start, end, label in self._opening_divisions(text) + sure:
                place = slice(text_end - len(text) + start, text_end - len(text) + end)
                if not taken[place].any():
                    taken[place] = True
                    known.append((place.start, place.stop, label))
        inputs = inputs._replace(known=sorted(known))
        votes = sum(
            weight * np.vstack([lattice.expectations()[1] for _, lattice in member.lattices(inputs)])
            for member, weight in self.members
        )
        return np.split(votes / sum(weight for _, weight in self.members), inputs.text_ends[:-1])

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        """For scoring the vote. It gives no confidences."""
        return [
            [Element(label, start, end, text[start:end], 1.0) for start, end, label in best_spans(probabilities)]
            for text, probabilities in zip(texts, self.probabilities(texts))
        ]

    def _opening_divisions(self, text: str) -> list[LabelledSpan]:
        """Full names at the start, each within the one before. Not the last, which may open a building's name."""
        chain: list[tuple[int, int, Unit]] = []
        start = 0
        while fits := [
            (start, end, unit)
            for end in range(start + 2, min(start + 16, len(text) + 1))
            for unit in self._units.get(text[start:end], ())
            if not chain or (unit is not chain[-1][2] and chain[-1][2] in unit.path)
        ]:
            chain.append(fits[-1])
            start = fits[-1][1]
        return [(start, end, unit.label) for start, end, unit in chain[:-1]]
