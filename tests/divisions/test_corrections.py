import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address.divisions.corrections import read_rows
from spacy_zh_address.divisions.resolver import Resolver

CHANGES = """parent,name,code,replaces
杭州市,富春区,330199,富阳区
富春区,示例街道,330199901,
富春区,仓前街道,,余杭区仓前街道
宁波市,甬东区,330298,鄞州区
宁波市,甬南区,330299,鄞州区
甬南区,姜山镇,,姜山镇
杭州市,滨江区,,钱江南岸区
湖北省,示例市,429099,
"""


@pytest.fixture(scope="module")
def corrected(tmp_path_factory):
    path = tmp_path_factory.mktemp("divisions") / "changes.csv"
    path.write_text(CHANGES, encoding="utf-8")
    return Resolver(path)


@pytest.mark.parametrize(
    ("marked", "full_name", "code"),
    [
        ("d:富春区", "浙江省杭州市富春区", "330199"),
        ("c:杭州|d:富阳", "浙江省杭州市富春区", "330199"),
        ("d:富阳市|t:场口镇", "浙江省杭州市富春区场口镇", "330111110"),
        ("t:示例街道", "浙江省杭州市富春区示例街道", "330199901"),
        ("d:余杭区|t:仓前街道", "浙江省杭州市富春区仓前街道", None),
        ("d:鄞州区|t:姜山镇", "浙江省宁波市甬南区姜山镇", None),
        ("d:钱江南岸区", "浙江省杭州市滨江区", "330108"),
        ("d:示例市", "湖北省示例市", "429099"),
    ],
)
def test_rows_change_resolution(corrected, resolve, marked, full_name, code):
    found = resolve(marked, using=corrected)
    assert (found.standard, found.status) == (full_name, "ok")
    assert found.code == (code or resolve(marked).code)


@pytest.mark.parametrize(
    "marked", ["富春区|r:人民路", "r:富春区人民路", "name:富春|poi:区人民路", "钱江南岸区|r:人民路"]
)
def test_a_new_name_needs_no_label(corrected, resolve, marked):
    found = resolve(marked, using=corrected)
    assert (found.code, found.rest) == ("330199" if "富" in marked else "330108", "人民路")


def test_a_split_gives_candidates(corrected, resolve):
    assert [found.district for found in resolve("d:鄞州区", using=corrected).candidates] == ["甬东区", "甬南区"]


def test_the_shipped_table_is_untouched(corrected, resolver):
    assert corrected.area("330111").name == "富春区" and "富阳区" in corrected.area("富春区").former_names
    assert resolver.area("330111").name == "富阳区"


def test_travels_without_its_file(corrected):
    for copy in (pickle.loads(pickle.dumps(corrected)), Resolver(rows=json.loads(json.dumps(corrected.rows)))):
        assert copy.area("富阳区").code == "330199"


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (CHANGES.replace("\n", "\r\n"), "gbk"),
        (CHANGES, "utf-8-sig"),
        (CHANGES.replace(",", "\t"), "utf-16"),
        (CHANGES.replace(",", " ; ").replace("name", "Name"), "utf-8"),
        (
            "区划调整,,,\n\n" + CHANGES.replace("parent,name,code,replaces", "上级,名称,代码,原名") + ",,,\n# 完\n",
            "gbk",
        ),
    ],
)
def test_reads_files_as_they_are_saved(tmp_path, corrected, text, encoding):
    (tmp_path / "changes.csv").write_bytes(text.encode(encoding))
    rows = read_rows(tmp_path / "changes.csv")
    assert [row | {"source": ""} for row in rows] == [row | {"source": ""} for row in corrected.rows]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("火星市,示例区,,", "No division.*火星市"),
        ("朝阳区,示例街道,,", "朝阳区.*ambiguous"),
        (",示例区,,", "no parent"),
        ("杭州市,,330199,", "no name"),
        ("杭州市,示例区,3.30E+05,", "6 digits"),
        ("杭州市,示例区,330106,", "330106 is the code of 浙江省杭州市西湖区"),
        ("杭州市,示例区,440399,", "440399 is no code of 浙江省"),
        ("杭州市,示例区,,五常街道", "cannot replace"),
        ("杭州市,示例区,,110105", "cannot replace"),
        ("杭州市,示例区,,上城区,拱墅区", "more cells"),
        ('杭州市,"示例区', "not valid CSV"),
    ],
)
def test_a_bad_row_is_named(tmp_path, row, message):
    (tmp_path / "bad.csv").write_text(f"parent,name,code,replaces\n\n{row}\n", encoding="utf-8")
    with pytest.raises(ValueError, match=f"bad.csv, row 3.*{message}"):
        Resolver(tmp_path / "bad.csv")


@pytest.mark.parametrize("text", ["", "杭州市,示例区\n", "parent,name,cod\n杭州市,示例区,330199\n"])
def test_a_bad_header_is_named(tmp_path, text):
    (tmp_path / "bad.csv").write_text(text, encoding="utf-8")
    with pytest.raises(ValueError, match="bad.csv.*(header|column)"):
        read_rows(tmp_path / "bad.csv")


@given(st.lists(st.sampled_from([b"parent,name\n", "杭州市".encode(), b",", b'"', b"\r", b"\n", b"\0", b"\xff", b"1"])))
def test_any_bytes_give_rows_or_a_clear_error(tmp_path_factory, parts):
    path = tmp_path_factory.getbasetemp() / "any.csv"
    path.write_bytes(b"".join(parts))
    try:
        assert all(set(row) == {"parent", "name", "code", "replaces", "source"} for row in read_rows(path))
    except ValueError as error:
        assert "any.csv" in str(error)
