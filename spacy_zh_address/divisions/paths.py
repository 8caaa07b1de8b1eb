"""Scores whole paths through the hierarchy against the mentions, and says how sure the best one is."""

from collections.abc import Sequence
from typing import NamedTuple

from .index import ALONE, ANY_LEVEL, INFERRED, MARGIN, PARENT, RENAMED, STATED, Reading, Readings, lineage
from .mentions import BARE, PREFIX, ZONE, Mention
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
    targets: Readings = {}
    anchors: set[Unit] = set()  # what the first name may be, unless it is a township
    for mention in mentions:
        readings = mention.readings
        if scope:
            readings = _within(readings, scope)
        if anchors and len(readings) > 1:  # most namesakes are far from the rest of the address, and cannot win
            near = {unit: reading for unit, reading in readings.items() if _is_near(unit, anchors)}
            if near or (mention.rank == 3 and not mention.is_firm):
                readings = near | {unit: reading for unit, reading in readings.items() if unit.level != TOWN}
        elif not targets and mention.is_firm and mention.rank < 3:
            anchors = {*readings}
        targets |= readings
    units = [scope, *targets] if scope and scope not in targets else [*targets]
    paths: list[Path] = []
    outdone: set[Unit | None] = set()  # above a path that explains everything, and so never the best
    for unit in reversed(units):
        if unit not in outdone and (path := _score(unit, mentions, scope)):
            paths.append(path)
            if path.levels == len(mentions) > 1 and all(pick.how == STATED for pick in path.picks):
                outdone.update(pick.unit for pick in path.picks)
    paths.reverse()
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
        if not rivals and (township := _next_door(mention, best.unit)):
            rivals.append(township)
            finalists.append(township)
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
    if len(path.picks) == len(mentions):
        return []
    spans = [pick.mention for pick in path.picks]
    return [m for m in mentions if not any(span.start < m.end and m.start < span.end for span in spans)]


def common_ancestor(units: Sequence[Unit]) -> Unit | None:
    return next((above for above in lineage(units[0]) if all(above in unit.path for unit in units)), None)


def _within(readings: Readings, scope: Unit) -> Readings:
    """The readings that lie in the scope, or else those that have left it."""
    inside = {unit: reading for unit, reading in readings.items() if scope in unit.path}
    if any(reading.how != INFERRED for reading in inside.values()):
        return inside
    return {unit: reading for unit, reading in readings.items() if _is_near(unit, {scope})}


def _next_door(mention: Mention, county: Unit) -> Unit | None:
    """The one township of the county's city that has just this name. It may have moved with no record."""
    if county.level != DISTRICT or mention.is_aside or mention.name.startswith("城关"):  # any county seat is called so
        return None
    found = [unit for unit in mention.readings if unit.name == mention.name and unit.path[1] is county.path[1]]
    return found[0] if len(found) == 1 and found[0].level == TOWN and county not in found[0].path else None


def _is_near(unit: Unit, anchors: set[Unit]) -> bool:
    """Whether a unit lies in one of the anchors, or once did."""
    return any(above in anchors or not anchors.isdisjoint(above.former_parents) for above in unit.path if above)


def _score(target: Unit, mentions: Sequence[Mention], scope: Unit | None) -> Path | None:
    units = [unit for unit in target.path if unit]
    taken: dict[Unit, int] = {}  # each unit that is named, with what its reading needs
    picks: list[Pick] = []
    score = position = inherited = 0
    has_missed = False
    for mention in mentions:
        readings = mention.readings
        if mention.start < position or not readings or (mention.is_aside and has_missed):
            continue
        unit, reading = _best_reading(mention, units, taken, picks[-1].mention.name if picks else "")
        if unit is None or reading is None:
            unit, weight = _as_former_parent(mention, units)
            if unit is None:
                is_leading = not mention.is_aside or (mention.form == ZONE and not picks and _stands_alone(mention))
                has_missed = has_missed or (is_leading and mention.rank < 3)
                continue
            score += weight * (not inherited and unit not in taken)  # it adds weight, and names no unit by itself
            inherited, how = 1, RENAMED
        elif mention.form == PREFIX and unit not in taken and any(unit in lower.path for lower in taken):
            continue  # 鼓楼区南京大学 may be in any 鼓楼区
        else:
            score += reading.weight * (unit not in taken)
            taken[unit], how = min(reading.needs, taken.get(unit, PARENT)), reading.how
        picks.append(tuple.__new__(Pick, (mention, unit, how)))
        position = mention.end
    needs = ALONE if target is scope else taken.get(target)
    if needs is None or (needs != ALONE and not _is_supported(target, needs, picks, scope)):
        return None
    return tuple.__new__(Path, (score, target, picks, len(taken) + inherited))


def _stands_alone(mention: Mention) -> bool:
    return any(reading.needs == ALONE for reading in mention.readings.values())


def _is_supported(target: Unit, needs: int, picks: list[Pick], scope: Unit | None) -> bool:
    others = [unit for unit in (*(pick.unit for pick in picks), scope) if unit and unit is not target]
    if needs == PARENT:
        return target.parent in others
    return any(needs == ANY_LEVEL or unit.path[1] for unit in others)


def _best_reading(
    mention: Mention, units: list[Unit], taken: dict[Unit, int], previous: str
) -> tuple[Unit | None, Reading | None]:
    """How a mention is best read on one path, whose units come from the top down. `previous` is the last name read."""
    readings = mention.readings
    best_unit = best = None
    for unit in units:
        if (reading := readings.get(unit)) is None:
            continue
        if best is None or reading.weight > best.weight:
            best_unit, best = unit, reading
        elif best_unit in taken and unit is not best_unit and mention.form == BARE and reading.how == STATED:
            # A name said twice is a repeat, unless the tagger takes the second for a lower level, as in 吉林吉林.
            if RANKS[unit.level] == mention.rank:
                best_unit, best = unit, reading
            elif unit.level == DISTRICT and unit is units[-1] and previous == mention.name:
                return unit, reading._replace(weight=MARGIN // 2)  # 承德承德 may be either
    return best_unit, best


def _as_former_parent(mention: Mention, units: list[Unit]) -> tuple[Unit | None, int]:
    """The unit that has taken over from the one mentioned, as 临平区 has from 余杭区 for 南苑街道, and the weight."""
    for unit in units:
        for parent in unit.former_parents:
            if (reading := mention.readings.get(parent)) and reading.how in (STATED, RENAMED):
                return unit if unit.level == parent.level else unit.parent, reading.weight - _MOVE_COST
    return None, 0


def _rivals(mention: Mention, paths: Sequence[Path]) -> list[Path]:
    """The best of the paths that explain a mention."""
    explaining = [path for path in paths if any(pick.mention is mention for pick in path.picks)]
    return [path for path in explaining if path.score > explaining[0].score - MARGIN]
