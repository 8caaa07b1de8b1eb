"""The villages that tell townships of one name apart, and a sample of village names for the generator."""

import random
import re
from collections import Counter, defaultdict

from spacy_zh_address.divisions.names import TOWN, split_name
from spacy_zh_address.divisions.table import Unit

from .sources import SNAPSHOTS, Sources
from .townships import Trace

_MOST_NAMESAKES = 40  # among more townships than this, some other one has a village of a like name
_MOST_HOMES = 40  # and a village name that more townships have may well be in one that the table does not show
_SAMPLE_SIZE = 40_000


def telling_villages(traces: list[Trace]) -> dict[Unit, str]:
    """For each township that has namesakes, the first two characters of each of its rarer villages, run together."""
    openings: dict[Unit, set[str]] = defaultdict(set)
    for town, successors in traces:
        if town.year == max(SNAPSHOTS) and len(successors) == 1 and successors[0].level == TOWN:
            openings[successors[0]] |= {village[:2] for village in town.villages if re.match("[一-鿿]{2}", village)}
    homes = Counter(opening for found in openings.values() for opening in found)
    namesakes = Counter(split_name(unit.name)[0] for unit in openings)
    return {
        unit: "".join(sorted(opening for opening in found if homes[opening] <= _MOST_HOMES))
        for unit, found in openings.items()
        if 1 < namesakes[split_name(unit.name)[0]] <= _MOST_NAMESAKES
    }


def sample_villages(sources: Sources) -> list[str]:
    """Names as an address has them: 多福巷社区, not 多福巷社区居委会."""
    [rows] = sources.statistical(max(SNAPSHOTS), "villages.csv")
    committee = re.compile("(村)村?民?委员?会$|(社区)?居民?委员?会$")
    plain = re.compile("(?!.*(?:虚拟|生活区|村村|社区.))[一-鿿]{2,6}(?:村|社区|嘎查)")
    names = {committee.sub(lambda match: match[1] or "社区", row["name"]) for row in rows}
    return sorted(random.Random(0).sample(sorted(filter(plain.fullmatch, names)), _SAMPLE_SIZE))
