"""Labels that CCKS's training file leaves out.

A quarter of its floors and units have none, against its own guideline, and it has no label for notes or names. A model
that learns from it as it stands drops 3楼 at random.
"""

import re

from ..normalize import mask
from .sample import Sample

_NUMBER = "第?[0a一二三四五六七八九十]+"
_SIDE = "[东南西北]{1,2}[侧边面]?|斜?对面|附近|旁边?|隔壁|后面|内"
_OMITTED = re.compile(
    f"(?P<floorno>{_NUMBER}(?:层楼?|楼))|(?P<cellno>{_NUMBER}单元)|(?P<roomno>{_NUMBER}室)"
    "|(?P<other>(?:到了|同意|有?疑问)?(?:电联|自取|请|急件)[一-鿿]*)|(?P<name>[一-鿿](?:某某?|经理|小姐|先生))"
    f"|(?<![一-鿿])(?P<assist>{_SIDE})(?![一-鿿])"
)


def mend(sample: Sample) -> Sample:
    """Adds labels only where there are none."""
    added = [
        (start + match.start(), start + match.end(), str(match.lastgroup))
        for start, end in sample.gaps()
        for match in _OMITTED.finditer(mask(sample.text[start:end]))
    ]
    return Sample(sample.text, sorted([*sample.spans, *added]))
