"""The history of cities and counties: what each old name and code has become."""

from collections import defaultdict
from typing import NamedTuple

from spacy_zh_address.divisions.names import CITY, DISTRICT, LEVELS, is_generic, split_name
from spacy_zh_address.divisions.table import Table, Unit

from .sources import Sources, read_notes

FIRST_YEAR = 1990  # before it codes were dealt out again and again, and the source confuses them
FIRST_SURE_YEAR = 2000  # before it the source gives one successor for most splits, so only the city is trusted
FIRST_GENERIC_YEAR = 2006  # before it 郊区 and 城区 were carved up in almost every city
_CHONGQING = "50"  # the only province that has been carved out of another since

Key = tuple[str, str]  # code, name


class Change(NamedTuple):
    year: int
    level: str
    old_city: str | None
    new: list[Key]


class CountyHistory:
    def __init__(self, sources: Sources, table: Table) -> None:
        self.today = {unit.code or unit.full_name: unit for unit in table.units}
        self.changes: dict[Key, Change] = {}
        for event in sorted(sources.quhua("historical_changes")["events"], key=lambda event: event["year"]):
            old, heir = event["old"] or {}, event["new"] or {}
            if old.get("code") and event["year"] >= FIRST_YEAR:
                path = event["old_path"] or []
                successors = [(heir["code"][:6], heir["name"])] if heir.get("code") else []
                if successors and successors[0][0][:2] not in (old["code"][:2], _CHONGQING):
                    continue  # the source has matched a namesake in another province
                change = Change(
                    event["year"], LEVELS[event["level"] - 1], path[1] if len(path) == 3 else None, successors
                )
                self.changes[old["code"][:6], old["name"]] = change
        self.corrected: set[Key] = set()
        self.gains: set[tuple[Unit, Unit]] = set()
        for year, code, name, *heirs in read_notes("successors.txt"):
            level = CITY if code.endswith("00") or not code.isdigit() else DISTRICT
            old_city = self.changes[code, name].old_city if (code, name) in self.changes else None
            new = [self._key(code, heir) for heir in heirs if heir[0] != "+"]
            self.changes[code, name] = Change(int(year), level, old_city, new)
            self.corrected.add((code, name))
            gainers = [self.today[self._key(code, heir[1:])[0]] for heir in heirs if heir[0] == "+"]
            self.gains |= {(town, self.today[new[0][0]]) for gainer in gainers for town in gainer.children}

    def successors(self, key: Key, seen: tuple[Key, ...] = ()) -> list[Unit]:
        """Today's units that cover an old or a current one."""
        code, name = key
        if code in self.today and self.today[code].name == name:
            return [self.today[code]]
        if key not in self.changes or key in seen:
            return []
        return list(dict.fromkeys(unit for new in self.changes[key].new for unit in self.successors(new, (*seen, key))))

    def old_units(self) -> dict[Key, list[Unit]]:
        """Each unit that is gone and whose successors are known."""
        found = {}
        for key, change in self.changes.items():
            units = self.successors(key)
            if not units or (units[0].code, units[0].name) == key:
                continue
            if key in self.corrected or self._is_trusted(key, change):
                found[key] = units
            elif not is_generic(key[1]):
                found[key] = [units[0].path[1] or units[0]]
        return found

    def _is_trusted(self, key: Key, change: Change) -> bool:
        if is_generic(key[1]):
            return change.year >= FIRST_GENERIC_YEAR
        keeps_name = split_name(key[1])[0] in {split_name(name)[0] for _, name in change.new}
        return change.level == CITY or change.year >= FIRST_SURE_YEAR or keeps_name

    def moves(self) -> set[tuple[Unit, Unit]]:
        """Each county that has left a city and each township that may have left a county, with the old parent."""
        cities: dict[tuple[str, str], list[Unit]] = defaultdict(list)
        for code, unit in self.today.items():
            if unit.level == CITY:
                cities[code[:2], unit.name].append(unit)
        for (code, name), units in self.old_units().items():
            if self.changes[code, name].level == CITY and not cities[code[:2], name]:
                cities[code[:2], name] = units
        moves = {
            (unit, city)
            for (code, name), units in self.old_units().items()
            for city in cities[code[:2], self.changes[code, name].old_city or ""]
            for unit in units
            if unit.level == DISTRICT and city not in unit.path and split_name(name)[0] == split_name(unit.name)[0]
        }
        for parent, *children in read_notes("former_parents.txt"):
            province = self.today[parent].path[0]
            units = [unit for unit in self.today.values() if unit.name in children and unit.path[0] is province]
            if len(units) != len(children):
                raise ValueError(f"The units listed after {parent} are not each one unit of its province.")
            moves |= {(unit, self.today[parent]) for unit in units}
        return moves | self.gains

    def _key(self, old_code: str, name: str) -> Key:
        """A unit of the same province by its name, or else of the same city."""
        if not old_code.isdigit():
            return "台湾省" + name, name
        keys = [(code, name) for code, unit in self.today.items() if unit.name == name and code[:2] == old_code[:2]]
        keys = [key for key in keys if len(key[0]) == 6]
        [key] = keys if len(keys) == 1 else [key for key in keys if key[0][:4] == old_code[:4]] or [(name, name)]
        if key[0] not in self.today:
            raise ValueError(f"{name}, listed after {old_code}, is not one of today's units.")
        return key
