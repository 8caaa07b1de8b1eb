"""The generator's grammar: the templates in data/, with word lists drawn from the division table."""

import re
from functools import cache
from pathlib import Path

from ...contacts import surnames
from ...divisions.names import CITY, DISTRICT, PROVINCE, TOWN, split_name
from ...divisions.table import load_table, load_villages
from .grammar import Grammar

DATA = Path(__file__).parent / "data"
# A stem that ends like a road or a division would put an unlabelled boundary inside a name.
_STEM = re.compile("[一-鿿]{1,2}(?![路街道巷村区镇乡县市省场委会])[一-鿿]")


@cache
def load_grammar() -> Grammar:
    units, villages = load_table().units, load_villages()
    stems_at: dict[str, list[str]] = {PROVINCE: [], CITY: [], DISTRICT: [], TOWN: []}
    for unit in units:
        if _STEM.fullmatch(stem := split_name(unit.name)[0]):
            stems_at[unit.level].append(stem)
    village_stems = [name.removesuffix("村").removesuffix("社区") for name in villages]
    stems = stems_at[TOWN] + list(filter(_STEM.fullmatch, village_stems))
    places = stems_at[PROVINCE] * 12 + stems_at[CITY] * 5 + stems_at[DISTRICT][::3]
    word_lists = {
        "common_surname": surnames.COMMON,
        "usual_surname": surnames.USUAL,
        "rare_surname": surnames.RARE,
        "compound_surname": surnames.COMPOUND.split(),
        "village": villages,
        "stem": stems,
        "stem_char": "".join(stems),
        "any_place": places,
        "short_place": [place for place in places if len(place) == 2],
    }
    source = "\n".join(path.read_text(encoding="utf-8") for path in sorted(DATA.glob("*.txt")))
    return Grammar(source, word_lists)
