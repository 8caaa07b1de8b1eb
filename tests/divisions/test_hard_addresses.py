"""Whole texts through `parse`. The hard cases have invented personal details and model-labelled answers."""

import json
import random
from pathlib import Path

import pytest

from spacy_zh_address import parse, parse_many
from spacy_zh_address.divisions.table import load_table

LINES = (Path(__file__).parents[1] / "data" / "hard_addresses.jsonl").read_text(encoding="utf-8").splitlines()
CASES = [json.loads(line) for line in LINES]


@pytest.mark.parametrize("case", CASES, ids=[case["kind"] for case in CASES])
def test_hard_case(case):
    address = parse(case["text"])
    assert {field: getattr(address, field) for field in case["expect"]} == case["expect"]


@pytest.mark.parametrize("level", ["district", "town"])
def test_a_unit_in_full_gives_its_own_code(level):
    units = random.Random(0).sample([unit for unit in load_table().units if unit.level == level and unit.code], 1000)
    assert [address.code for address in parse_many(unit.full_name for unit in units)] == [unit.code for unit in units]
