"""Chinese word segmentation, and tokens for search engines."""

from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .segmenter import Segmenter


@cache
def shipped_segmenter() -> "Segmenter":
    """The one that `segment` uses. To add words, load your own with `Segmenter.load`."""
    from .segmenter import Segmenter  # spaCy imports this package for every pipeline; Numba is slow to load

    return Segmenter.load()


def segment(text: str) -> list[str]:
    """The words of a text, which join up to exactly that text. A run of blanks is a word too."""
    return shipped_segmenter().segment(text)
