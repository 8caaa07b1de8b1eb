"""Parses every mainland county and township: in full, with short names, and with a level left out.

An answer is right if it has the unit's code, and ambiguous if the unit is among its candidates. It is coarser if it
stops at a level above the unit, and wrong if it fills a level with something else.
"""

import argparse
from collections import Counter
from collections.abc import Callable

from spacy_zh_address import Address, Parser
from spacy_zh_address.divisions.index import lineage
from spacy_zh_address.divisions.names import DISTRICT, LEVELS, TOWN
from spacy_zh_address.divisions.table import Unit, load_table

OUTCOMES = ("right", "ambiguous", "coarser", "wrong")


def short(unit: Unit) -> str:
    return (unit.short_names or (unit.name,))[0]


STYLES: dict[str, Callable[[list[Unit]], list[str]]] = {
    "In full": lambda units: [unit.name for unit in units],
    "Short names": lambda units: [short(unit) for unit in units],
    "No province": lambda units: [unit.name for unit in units[1:]],
    "No parent": lambda units: [unit.name for unit in (*units[:-2], units[-1])],
    "Name alone": lambda units: [units[-1].name],
}


def outcome(unit: Unit, address: Address) -> str:
    if address.code == unit.code:
        return "right"
    if any(getattr(address, level) not in (None, right and right.name) for level, right in zip(LEVELS, unit.path)):
        return "wrong"
    return "ambiguous" if unit.code in [candidate.code for candidate in address.candidates] else "coarser"


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--model", help="a trained pipeline, in place of the shipped one")
    arguments.add_argument("--every", type=int, default=1, help="take only each nth township")
    arguments.add_argument("--show", type=int, default=0, help="list this many wrong and coarser answers for each row")
    options = arguments.parse_args()
    parser = Parser(options.model)
    print("| Level | Style | Units | Right | Ambiguous | Coarser | Wrong |\n|---|---|---|---|---|---|---|")
    for level, step in ((DISTRICT, 1), (TOWN, options.every)):
        units = [unit for unit in load_table().units if unit.level == level and unit.code][::step]
        for style, write in STYLES.items():
            counts: Counter[str] = Counter()
            for unit, address in zip(units, parser.parse_many("".join(write([*lineage(u)][::-1])) for u in units)):
                counts[result := outcome(unit, address)] += 1
                if result in OUTCOMES[2:] and counts[result] <= options.show:
                    print(result, *(f"{e.label}={e.text}" for e in address.elements), address.status, address.standard)
            print("|", " | ".join(map(str, (level, style, len(units), *(counts[name] for name in OUTCOMES)))), "|")
