import sys

import pytest

from spacy_zh_address import parse_many, spark_udf
from spacy_zh_address.tables.fields import ALL_FIELDS, value_getter


@pytest.fixture(scope="module")
def spark():
    session = pytest.importorskip("pyspark.sql").SparkSession
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYSPARK_PYTHON", sys.executable)
        builder = session.builder.master("local[1]").config("spark.ui.enabled", "false")
        with builder.config("spark.driver.host", "127.0.0.1").getOrCreate() as running:
            yield running


@pytest.mark.slow
def test_spark_agrees_with_parse(spark, varied_texts):
    frame = spark.createDataFrame([(text,) for text in [*varied_texts, None]], "address string")
    rows = frame.select(spark_udf(fields="all")("address").alias("parsed")).select("parsed.*").collect()
    expected = [*map(value_getter(ALL_FIELDS), parse_many(varied_texts)), (None,) * len(ALL_FIELDS)]
    assert list(map(tuple, rows)) == expected


@pytest.mark.slow
def test_a_column_of_hints(spark):
    frame = spark.createDataFrame([("朝阳区", "长春"), ("朝阳区", None)], "address string, city string")
    parsed = spark_udf(within="北京")("address", "city")
    assert [row[0] for row in frame.select(parsed["code"]).collect()] == ["220104", "110105"]


@pytest.mark.slow
def test_a_worker_loads_the_model_once(spark):
    from pyspark.sql.functions import arrow_udf

    @arrow_udf("string")
    def cache_use(codes):
        import os

        import pyarrow

        from spacy_zh_address.tables.spark import _worker_parser

        hits, misses, *_ = _worker_parser.cache_info()
        return pyarrow.array([f"{os.getpid()} {hits} {misses}"] * len(codes))

    frame = spark.range(0, 6, numPartitions=6).selectExpr("concat('杭州市文一西路', id) as address")
    rows = [row[0].split() for row in frame.select(cache_use(spark_udf()("address"))).collect()]
    assert max(int(hits) for _, hits, _ in rows) > 0
    assert len({(worker, loads) for worker, _, loads in rows}) == len({worker for worker, _, _ in rows}) < len(rows)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspark.sql.functions", None)
    with pytest.raises(ModuleNotFoundError, match=r"zh-address\[spark\]"):
        spark_udf()
