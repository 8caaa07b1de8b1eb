"""Phone and ID card numbers, found by their patterns."""

import re

from ..elements import LabelledSpan
from ..normalize import fold

_NUMBER = re.compile(
    r"(?<![0-9])(?:(?P<idcard>[1-9][0-9]{5}(?:19|20)[0-9]{9}[0-9x])"
    r"|(?P<phone>(?:\+?86[ -]?)?1[3-9][0-9][ -]?[0-9*]{4}[ -]?[0-9]{4}(?:[-转][0-9]{3,4})?|0[0-9]{2,3}-?[0-9]{7,8}))(?![0-9])"
)


def find_numbers(text: str) -> list[LabelledSpan]:
    """Each `phone` and `idcard`, in order and without overlaps."""
    return [(*found.span(), str(found.lastgroup)) for found in _NUMBER.finditer(fold(text))]
