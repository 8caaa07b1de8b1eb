import re
import subprocess
import sys
from collections import Counter

import pytest

from spacy_zh_address.divisions.names import RANKS, short_names
from spacy_zh_address.divisions.table import DATA, load_table


def test_states_its_date_and_sources():
    assert re.fullmatch(r"\d{4}-\d\d-\d\d", load_table().date) and len(load_table().sources) == 4


def test_counts():
    coded = Counter(unit.level for unit in load_table().units if unit.code)
    assert coded == {"province": 34, "city": 333, "district": 2847, "town": 38723}


def test_codes_and_names_fit_the_hierarchy():
    units = load_table().units
    codes = [unit.code for unit in units if unit.code]
    assert len(set(codes)) == len(codes)
    assert len({(unit.parent, unit.name) for unit in units}) == len(units)
    for unit in units:
        assert not unit.code or re.fullmatch(r"\d{9}" if unit.level == "town" else r"\d{6}", unit.code), unit
        if parent := unit.parent:
            assert RANKS[parent.level] < RANKS[unit.level] and unit in parent.children, unit
            assert not unit.code or unit.code.startswith(re.sub("(00)+$", "", parent.code)), unit


def test_history_stays_near_home():
    table = load_table()
    for former in table.formers:
        assert len({unit.path[0] for unit in former.successors}) == 1, former
    for unit in table.units:
        assert all(parent.path[0] is unit.path[0] and parent not in unit.path for parent in unit.former_parents), unit
    assert not table.old_codes.keys() & {unit.code for unit in table.units}


def test_is_small():
    assert sum(path.stat().st_size for path in DATA.iterdir()) < 1_200_000


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("延边朝鲜族自治州", ("延边", "延边州", "延边自治州")),
        ("新疆维吾尔自治区", ("新疆", "新疆自治区")),
        ("神农架林区", ("神农架",)),
        ("万柏林区", ("万柏林",)),
        ("忠县", ()),
        ("市中区", ()),
    ],
)
def test_short_names(name, expected):
    assert short_names(name) == expected


def test_importing_loads_nothing():
    check = "from spacy_zh_address.divisions import resolver; assert not resolver.load_table.cache_info().currsize"
    subprocess.run([sys.executable, "-c", check], check=True)
