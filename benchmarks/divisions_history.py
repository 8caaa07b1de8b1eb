"""Checks the table's history against an independent list of county codes and their successors.

Each name that has gone is written after its province and city of that time. The answer, or its candidates, is compared
with today's units that the list leads to.
"""

import argparse
import csv
from collections import Counter, defaultdict
from pathlib import Path

from spacy_zh_address.divisions.resolver import Resolver
from spacy_zh_address.elements import Element

Row = dict[str, str]
END = "变更/弃用时间"
PERIODS = ((2010, 2024), (2000, 2009), (1990, 1999))
OUTCOMES = ("the same successors", "some of them", "only a higher level", "wrong")
CHANGED_SINCE = {"500112": ["500157", "500109"]}  # the list ends in 2024, and 渝北区 was split after that


def successors(row: Row, by_code: dict[str, list[Row]]) -> set[str]:
    """A code with a year in brackets took only a part, and earlier."""
    if not row[END]:
        return {row["代码"]}
    heirs = (heir for code in row["新代码"].split(";") for heir in by_code[code])
    current = (heir for heir in heirs if heir["启用时间"] <= row[END] < (heir[END] or "9999"))
    return {code for heir in current for code in successors(heir, by_code)}


def outcome(resolver: Resolver, row: Row, expected: set[str]) -> str:
    text, elements = "", []
    for label, name in (("prov", row["一级行政区"]), ("city", row["二级行政区"]), ("district", row["名称"])):
        if name != "直辖":
            elements.append(Element(label, len(text), len(text + name), name, 1.0))
            text += name
    found = resolver.resolve(text, elements)
    codes = {candidate.code for candidate in found.candidates} if found.status == "ambiguous" else {found.district_code}
    areas = [area for code in expected for area in map(resolver.area, CHANGED_SINCE.get(code, [code]))]
    if codes <= {area.code for area in areas}:
        return OUTCOMES[len(codes) < len({area.code for area in areas})]
    above = {None, *(area.code for area in areas), *(parent.code for area in areas for parent in area.parents)}
    return OUTCOMES[2] if found.code in above else OUTCOMES[3]


if __name__ == "__main__":
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--data", type=Path, default=Path("assets/divisions/code_history.csv"))
    arguments.add_argument("--show", action="store_true", help="list the wrong answers")
    options = arguments.parse_args()
    rows = list(csv.DictReader(options.data.read_text(encoding="utf-8-sig").splitlines()))
    by_code, resolver = defaultdict(list), Resolver()
    for row in rows:
        by_code[row["代码"]].append(row)
    in_use = {(row["一级行政区"], row["名称"]) for row in rows if not row[END]}
    gone = [row for row in rows if row["级别"] == "县级" and (row["一级行政区"], row["名称"]) not in in_use]
    print("| Changed in | Names |", " | ".join(name.capitalize() for name in OUTCOMES), "|\n" + "|---" * 6 + "|")
    for first, last in PERIODS:
        counts: Counter[str] = Counter()
        for row in (row for row in gone if first <= int(row[END]) <= last):
            counts[result := outcome(resolver, row, successors(row, by_code))] += 1
            if options.show and result == OUTCOMES[3]:
                print(*row.values())
        print("|", " | ".join(map(str, (f"{first}–{last}", counts.total(), *(counts[name] for name in OUTCOMES)))), "|")
