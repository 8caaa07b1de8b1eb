"""The typed pieces of an address, and what produces them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from .values import element_value

CCKS_LABELS = (
    "prov", "city", "district", "devzone", "town", "community", "village_group", "road", "roadno",
    "poi", "subpoi", "houseno", "cellno", "floorno", "assist", "distance", "intersection",
)  # fmt: skip
CONTACT_LABELS = ("name", "phone", "postcode", "idcard")
DIVISION_LABELS = ("prov", "city", "district", "town")  # from the top down
DIVISION_RANKS = {label: rank for rank, label in enumerate(DIVISION_LABELS)}
DETAIL_RANK = len(DIVISION_RANKS)  # of every other place
NOT_PLACES = frozenset([*CONTACT_LABELS, "other"])
EXTRA_LABELS = ("roomno", "detail", "other", *CONTACT_LABELS)  # real text needs these, and CCKS lacks them
LABELS = CCKS_LABELS + EXTRA_LABELS

LabelledSpan = tuple[int, int, str]  # start, end, label; in characters


class Element(NamedTuple):
    """One labelled stretch of the input: `text == input[start:end]`."""

    label: str
    start: int
    end: int
    text: str
    confidence: float

    @property
    def value(self) -> str | None:
        """A numbered element's number in one spelling: 五号楼 and 5#楼 both give "5". None for the others."""
        return element_value(self.label, self.text)


class Tagger(Protocol):
    """Anything that finds elements: a trained network, the ruler, or a user's own."""

    def tag(self, texts: Sequence[str]) -> list[list[Element]]:
        """The elements of each text, in order and without overlaps."""
        ...
