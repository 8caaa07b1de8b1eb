"""Every way in gives the same answers. Spark's half, which is slow, is in tables/test_spark.py."""

import csv
import json

import openpyxl
import pandas as pd
import polars as pl
import spacy

from spacy_zh_address import parse, parse_column, parse_many
from spacy_zh_address.cli import main
from spacy_zh_address.tables.fields import ALL_FIELDS, value_getter


def test_every_interface_agrees_with_parse(varied_texts, tmp_path, capfd):
    addresses = [parse(text) for text in varied_texts]
    whole = [address.to_dict() for address in addresses]
    assert {"ok", "partial", "ambiguous", "none"} <= {address.status for address in addresses}

    assert [address.to_dict() for address in parse_many(varied_texts)] == whole
    added = spacy.blank("zh")
    added.add_pipe("zh_address")
    for nlp in (spacy.load("zh_address"), added):
        assert [doc._.address.to_dict() for doc in nlp.pipe(varied_texts)] == whole
    assert main(["parse", *varied_texts]) == 0
    assert list(map(json.loads, capfd.readouterr().out.splitlines())) == whole

    flat = list(map(value_getter(ALL_FIELDS), addresses))
    frame = parse_column(pd.Series(varied_texts), fields="all")
    assert list(map(tuple, frame.to_numpy(object, na_value=None))) == flat
    assert parse_column(pl.Series(varied_texts), fields="all").rows() == flat

    with (tmp_path / "in.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "address"), *enumerate(varied_texts)])
    for name in ("out.jsonl", "out.csv", "out.xlsx"):
        assert main(["parse", "--input", str(tmp_path / "in.csv"), "--all", "--output", str(tmp_path / name)]) == 0
    with (tmp_path / "out.jsonl").open(encoding="utf-8") as file:
        assert [tuple(json.loads(line).values())[2:] for line in file] == flat
    cells = [tuple(value or None for value in row) for row in flat]  # a cell cannot tell "" from None
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        assert [tuple(value or None for value in row[2:]) for row in csv.reader(file)][1:] == cells
    assert [row[2:] for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.values][1:] == cells
