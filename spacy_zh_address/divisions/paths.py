"""Scores whole paths through the hierarchy against the mentions, and says how sure the best one is."""

from collections.abc import Sequence
from typing import NamedTuple

from .index import ALONE, INFERRED, MARGIN, RENAMED, STATED, Reading, lineage
from .mentions import BARE, PREFIX, Mention
from .names import CITY, DISTRICT, RANKS, TOWN
from .table import Unit

OK, PARTIAL, AMBIGUOUS, CONFLICT, NONE = STATUSES = ("ok", "partial", "ambiguous", "conflict", "none")

_MOVE_COST = 2 * MARGIN  # of reading a county as the former home of a township


class Pick(NamedTuple):
    """One mention, read as one unit of a path."""

    mention: Mention
    unit: Unit
    how: str


class Path(NamedTuple):
    """A unit with those above it, and the mentions that they explain."""

    score: int
    unit: Unit
    picks: list[Pick]  # repeats included
    levels: int  # how many different units the picks name


class Verdict(NamedTuple):
    unit: Unit | None  # the lowest that is certain
    status: str
    candidates: Sequence[Unit]
    picks: Sequence[Pick]
    dissent: Sequence[Pick] = ()  # the mentions that contradict the best path


def score_paths(mentions: Sequence[Mention], scope: Unit | None) -> list[Path]:
    """Every path that ends in a unit which the text names, the best first."""
    targets = {unit: None for mention in mentions for unit in mention.readings}
    if scope:
        targets = {unit: None for unit in (scope, *targets) if scope in unit.path}
    paths = [path for unit in targets if (path := _score(unit, mentions, scope))]
    paths.sort(key=lambda path: -path.score)
    return paths


def judge(paths: Sequence[Path], mentions: Sequence[Mention], scope: Unit | None) -> Verdict:
    if not paths:
        return Verdict(None, NONE, (), ())
    best = paths[0]
    finalists = [path.unit for path in paths if path.score > best.score - MARGIN]
    rivals, dissent = [], []
    for mention in unexplained(best, mentions):
        if mention.is_firm and not mention.is_aside:
            for rival in _rivals(mention, score_paths(mentions, None) if scope else paths):
                # A township's name from another city is more likely an old local name that the table lacks.
                is_equal = rival.levels >= best.levels or bool(scope and scope not in rival.unit.path)
                pick = next(pick for pick in rival.picks if pick.mention is mention)
                if pick.how == INFERRED:
                    continue
                if pick.unit.level != TOWN or (is_equal and rival.unit.path[1] is best.unit.path[1]):
                    rivals.append(rival.unit)
                    dissent.append(pick)
                    if is_equal:
                        finalists.append(rival.unit)
    unit = common_ancestor(finalists)
    if rivals:
        return Verdict(unit, CONFLICT, list(dict.fromkeys(finalists + rivals)), best.picks, dissent)
    if len(finalists) > 1:
        return Verdict(unit, AMBIGUOUS, finalists, best.picks)
    return Verdict(unit, OK if is_settled(best.unit) else PARTIAL, (), best.picks)


def is_settled(unit: Unit) -> bool:
    """Whether the unit is a county, lies in one, or is a city that has none."""
    return unit.level in (DISTRICT, TOWN) or (unit.level == CITY and all(c.level == TOWN for c in unit.children))


def unexplained(path: Path, mentions: Sequence[Mention]) -> list[Mention]:
    spans = [pick.mention for pick in path.picks]
    return [m for m in mentions if not any(span.start < m.end and m.start < span.end for span in spans)]


def common_ancestor(units: Sequence[Unit]) -> Unit | None:
    return next((above for above in lineage(units[0]) if all(above in unit.path for unit in units)), None)


def _score(target: Unit, mentions: Sequence[Mention], scope: Unit | None) -> Path | None:
    units = [*lineage(target)][::-1]
    taken: dict[Unit, int] = {}  # each unit that is named, with what its reading needs
    picks: list[Pick] = []
    score = position = 0
    has_missed = False
    for mention in mentions:
        readings = mention.readings
        if mention.start < position or not readings or (mention.is_aside and has_missed):
            continue
        unit, reading = _best_reading(mention, units, taken)
        if unit is None or reading is None:
            has_missed = has_missed or (not mention.is_aside and mention.end > position and mention.rank < 3)
            continue
        if mention.form == PREFIX and unit not in taken and any(unit in lower.path for lower in taken):
            continue  # 鼓楼区南京大学 may be in any 鼓楼区
        if unit not in taken:
            score += reading.weight
            taken[unit] = reading.needs
        picks.append(Pick(mention, unit, reading.how))
        position = mention.end
    if target is not scope:
        if target not in taken:
            return None
        support = max(
            (RANKS[u.level] + (u.path[1] is u) for u in (*taken, scope) if u and u is not target), default=ALONE
        )
        if support < taken[target]:
            return None
    return Path(score, target, picks, len(taken))


def _best_reading(mention: Mention, units: list[Unit], taken: dict[Unit, int]) -> tuple[Unit | None, Reading | None]:
    """How a mention is best read on one path, whose units come from the top down."""
    readings = mention.readings
    best_unit = best = None
    for unit in units:
        if (reading := readings.get(unit)) is None:
            continue
        # A name said twice is a repeat, unless the tagger takes the second for a lower level, as in 吉林吉林.
        is_lower = best_unit in taken and mention.form == BARE and RANKS[unit.level] == mention.rank
        if best is None or reading.weight > best.weight or (is_lower and reading.how == STATED):
            best_unit, best = unit, reading
    if best is None:
        for unit in units:
            for parent in unit.former_parents:
                if reading := readings.get(parent):
                    home = unit if unit.level == parent.level else unit.parent
                    if home is not units[-1] and reading.how in (
                        STATED,
                        RENAMED,
                    ):  # it takes a name below to show the move
                        return home, Reading(reading.weight - _MOVE_COST, RENAMED, reading.needs)
    return best_unit, best


def _rivals(mention: Mention, paths: Sequence[Path]) -> list[Path]:
    """The best of the paths that explain a mention."""
    explaining = [path for path in paths if any(pick.mention is mention for pick in path.picks)]
    return [path for path in explaining if path.score > explaining[0].score - MARGIN]
