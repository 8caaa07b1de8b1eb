"""Parsing a column of a Spark DataFrame."""

from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from ..parser import Hint, Parser
from .extras import require
from .fields import choose_fields
from .frames import parse_cells


@lru_cache(maxsize=4)
def _worker_parser(model: str | Path | None, divisions: str | Path | None, within: Hint) -> Parser:
    """A worker imports this function by name, so the cache outlives each task."""
    return Parser(model, divisions, within)


def spark_udf(
    *,
    fields: str | Iterable[str] | None = None,
    model: str | Path | None = None,
    divisions: str | Path | None = None,
    within: Hint = None,
) -> Any:
    """An Arrow function from a column of addresses, and optionally one of hints, to a struct of strings.

    Each worker loads the model once, so `model` and `divisions` must be names or paths that every worker can read.
    """
    functions, pyarrow = require("pyspark.sql.functions", "spark"), require("pyarrow", "spark")
    types = require("pyspark.sql.types", "spark")
    names = choose_fields(fields)

    def parse_address(texts: Any, hints: Any = None) -> Any:
        parser = _worker_parser(model, divisions, within)
        columns, order = parse_cells(parser, texts.to_pylist(), None if hints is None else hints.to_pylist(), names)
        arrays = [pyarrow.array(column, pyarrow.string()) for column in columns]
        return pyarrow.StructArray.from_arrays(arrays, names).take(pyarrow.array(order, pyarrow.int64()))

    # Spark tells the kind of function from its annotations.
    parse_address.__annotations__ = dict.fromkeys(["texts", "hints", "return"], pyarrow.Array)
    struct = types.StructType([types.StructField(name, types.StringType()) for name in names])
    return functions.arrow_udf(parse_address, struct)
