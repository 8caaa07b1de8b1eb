"""Scores whole paths through the hierarchy against the mentions, and says how sure the best one is."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from .index import ALONE, ANY_LEVEL, INFERRED, MARGIN, PARENT, RENAMED, STATED, Reading, Readings
from .mentions import BARE, PREFIX, ZONE, Mention
from .names import CITY, DISTRICT, RANKS, TOWN
from .table import Unit

OK, PARTIAL, AMBIGUOUS, CONFLICT, NONE = STATUSES = ("ok", "partial", "ambiguous", "conflict", "none")

_SCORE = itemgetter(0)
_UNREAD = Reading(-1000, "", ALONE)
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
            near = _near(readings, anchors)
            if near or (mention.rank == 3 and not mention.is_firm):
                readings = near | {unit: reading for unit, reading in readings.items() if unit.level != TOWN}
        elif not targets and mention.is_firm and mention.rank < 3:
            anchors = {*readings}
        targets |= readings
    units = [scope, *targets] if scope and scope not in targets else [*targets]
    if len(mentions) == 1 and not scope:  # nothing can support a reading that needs it
        units = [unit for unit in units if targets[unit].needs == ALONE]
    paths: list[Path] = []
    outdone: set[Unit | None] = set()  # above a path that explains everything, and so never the best
    for unit in reversed(units):
        if unit not in outdone and (path := _score(unit, mentions, scope)):
            paths.append(path)
            if path.levels == len(mentions) > 1 and all(pick.how == STATED for pick in path.picks):
                outdone.update(pick.unit for pick in path.picks)
    paths.sort(key=_SCORE)
    paths.reverse()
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
    left = mentions
    for (start, end, *_), _, _ in path.picks:
        left = [mention for mention in left if end <= mention[0] or mention[1] <= start]
    return list(left)


def common_ancestor(units: Sequence[Unit]) -> Unit | None:
    above: Unit | None = units[0]
    for unit in units:
        while above and above not in unit.path:
            above = above.parent
    return above


def _within(readings: Readings, scope: Unit) -> Readings:
    """The readings that lie in the scope, or else those that have left it."""
    inside = {unit: reading for unit, reading in readings.items() if scope in unit.path}
    if any(reading.how != INFERRED for reading in inside.values()):
        return inside
    return _near(readings, {scope})


def _next_door(mention: Mention, county: Unit) -> Unit | None:
    """The one township of the county's city that has just this name. It may have moved with no record."""
    if county.level != DISTRICT or mention.is_aside or mention.name.startswith("城关"):  # any county seat is called so
        return None
    found = [unit for unit in mention.readings if unit.name == mention.name and unit.path[1] is county.path[1]]
    return found[0] if len(found) == 1 and found[0].level == TOWN and county not in found[0].path else None


def _near(readings: Readings, anchors: set[Unit]) -> Readings:
    """The readings of units that lie in one of the anchors, or once did."""
    near = {}
    for unit, reading in readings.items():
        for above in unit.path:
            if above in anchors or (above and above.former_parents and not anchors.isdisjoint(above.former_parents)):
                near[unit] = reading
                break
    return near


def _score(target: Unit, mentions: Sequence[Mention], scope: Unit | None) -> Path | None:
    taken: dict[Unit, int] = {}  # each unit that is named, with what its reading needs
    picks: list[Pick] = []
    score = position = inherited = 0
    has_missed, previous = False, ""
    for mention in mentions:
        start, end, name, form, rank, readings, _, is_aside = mention
        if start < position or not readings or (is_aside and has_missed):
            continue
        unit, (weight, how, needs) = _best_reading(mention, target, taken, previous)
        if unit is None:
            unit, weight = _as_former_parent(readings, target)
            if unit is None:
                is_leading = not is_aside or (form == ZONE and not picks and _stands_alone(mention))
                has_missed = has_missed or (is_leading and rank < 3)
                continue
            score += weight * (not inherited and unit not in taken)  # it adds weight, and names no unit by itself
            inherited, how = 1, RENAMED
        elif unit in taken:
            taken[unit] = min(needs, taken[unit])
        elif form == PREFIX and any(unit in lower.path for lower in taken):
            continue  # 鼓楼区南京大学 may be in any 鼓楼区
        else:
            score += weight
            taken[unit] = needs
        picks.append(tuple.__new__(Pick, (mention, unit, how)))
        position, previous = end, name
    if target is not scope and not (target in taken and _is_supported(target, taken[target], picks, scope)):
        return None
    return tuple.__new__(Path, (score, target, picks, len(taken) + inherited))


def _best_reading(mention: Mention, target: Unit, taken: dict[Unit, int], previous: str) -> tuple[Unit | None, Reading]:
    """How a mention is best read on the path to `target`. `previous` is the last name read."""
    readings = mention.readings
    best_unit, best = None, _UNREAD
    for unit in target.path:  # from the top down
        if unit not in readings:
            continue
        reading = readings[unit]
        if reading.weight > best.weight:
            best_unit, best = unit, reading
        elif best_unit in taken and unit is not best_unit and mention.form == BARE and reading.how == STATED:
            # A name said twice is a repeat, unless the tagger takes the second for a lower level, as in 吉林吉林.
            if RANKS[unit.level] == mention.rank:
                best_unit, best = unit, reading
            elif unit is target and unit.level == DISTRICT and previous == mention.name:
                return unit, reading._replace(weight=MARGIN // 2)  # 承德承德 may be either
    return best_unit, best


def _stands_alone(mention: Mention) -> bool:
    return any(reading.needs == ALONE for reading in mention.readings.values())


def _is_supported(target: Unit, needs: int, picks: list[Pick], scope: Unit | None) -> bool:
    if needs == ALONE:
        return True
    others = [scope] if scope else []
    for _, unit, _ in picks:
        if unit is not target:
            others.append(unit)
    if needs == PARENT:
        return target.parent in others
    return bool(others) and (needs == ANY_LEVEL or any(unit.path[1] for unit in others))


def _as_former_parent(readings: Readings, target: Unit) -> tuple[Unit | None, int]:
    """The unit that has taken over from the one mentioned, as 临平区 has from 余杭区 for 南苑街道, and the weight."""
    for unit in filter(None, target.path):
        for parent in unit.former_parents:
            if (reading := readings.get(parent)) and reading.how in (STATED, RENAMED):
                return unit if unit.level == parent.level else unit.parent, reading.weight - _MOVE_COST
    return None, 0


def _rivals(mention: Mention, paths: Sequence[Path]) -> list[Path]:
    """The best of the paths that explain a mention."""
    explaining = [path for path in paths if any(pick.mention is mention for pick in path.picks)]
    return [path for path in explaining if path.score > explaining[0].score - MARGIN]
