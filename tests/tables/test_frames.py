import pandas as pd
import polars as pl
import pytest

from spacy_zh_address import Parser, parse_column
from spacy_zh_address.tables.fields import DEFAULT_FIELDS

TEXTS = ["浙江省杭州市余杭区", None, "北京市朝阳区", "浙江省杭州市余杭区", ""]
CODES = ["330110", None, "110105", "330110", None]


def values(column):
    return [None if pd.isna(value) else value for value in column]


@pytest.mark.parametrize("dtype", [object, "string", "category"])
def test_pandas_keeps_the_index_and_the_nulls(dtype):
    column = pd.Series(TEXTS, index=pd.Index([9, 9, 3, 1, 0], name="id"), dtype=dtype)
    frame = parse_column(column)
    pd.testing.assert_index_equal(frame.index, column.index)
    assert tuple(frame.columns) == DEFAULT_FIELDS
    assert values(frame["code"]) == CODES
    assert values(frame["status"]) == ["ok", None, "ok", "ok", "none"]


@pytest.mark.parametrize("dtype", [pl.String, pl.Categorical])
def test_polars_keeps_the_order_and_the_nulls(dtype):
    frame = parse_column(pl.Series(TEXTS, dtype=dtype))
    assert frame["code"].to_list() == CODES
    assert set(frame.row(1)) == {None}
    assert set(frame.dtypes) == {pl.String}


@pytest.mark.parametrize("series", [pd.Series, pl.Series])
class TestBothLibraries:
    def test_empty_null_and_numeric_columns(self, series):
        assert parse_column(series([])).shape == (0, len(DEFAULT_FIELDS))
        assert values(parse_column(series([None]))["status"]) == [None]
        assert values(parse_column(series([1.5, float("nan")]))["status"]) == ["none", None]

    def test_repeated_texts_are_parsed_once(self, series):
        seen = []

        class Recorder:
            def tag(self, texts):
                seen.extend(texts)
                return [[] for _ in texts]

        parse_column(series(["甲", "乙"] * 50), parser=Parser(Recorder()))
        assert seen == ["甲", "乙"]

    def test_hints(self, series):
        column = series(["朝阳区"] * 3)
        assert values(parse_column(column, within="长春")["code"]) == ["220104"] * 3
        assert values(parse_column(column, within=series([110000.0, None, 2201.0]))["code"]) == [
            "110105",
            None,
            "220104",
        ]
        with pytest.warns(UserWarning, match="ignored: 1, the first at 1"):
            assert values(parse_column(column, within=["北京", "不详", ""])["code"]) == ["110105", None, None]
        with pytest.raises(ValueError, match="one for each row"):
            parse_column(column, within=["北京"])


def test_hints_under_another_index_are_refused():
    with pytest.raises(ValueError, match="same index"):
        parse_column(pd.Series(["朝阳区"] * 2), within=pd.Series(["北京", "长春"], index=[1, 0]))


def test_a_frame_is_no_column():
    with pytest.raises(TypeError, match="Series"):
        parse_column(pd.DataFrame({"address": TEXTS}))
