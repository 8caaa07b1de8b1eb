import json

import pytest

from spacy_zh_address import parse
from spacy_zh_address.tables.fields import ALL_FIELDS, added_names, choose_fields, value_getter


def test_every_attribute_has_a_field_and_every_value_is_text():
    address = parse("浙江省杭州市余杭区文一西路969号")
    row = dict(zip(ALL_FIELDS, value_getter(ALL_FIELDS)(address)))
    assert set(address.to_dict()) - set(row) == {"text"}
    assert {type(value) for value in row.values()} == {str, type(None)}
    assert (row["road"], row["roadno"], row["key"]) == ("文一西路", "969号", address.key())
    assert json.loads(row["elements"]) == address.to_dict()["elements"]


def test_element_fields_describe_only_the_first_address():
    assert value_getter(["road"])(parse("浙江省杭州市余杭区文一西路969号；北京市朝阳区建国路1号")) == ("文一西路",)


def test_choosing_fields():
    assert choose_fields("city, code，city") == choose_fields(["city", "code"]) == ("city", "code")
    with pytest.raises(ValueError, match="no field 'county'.*district"):
        choose_fields("county")


def test_added_names_avoid_the_users():
    assert added_names(["Name", "parsed_name"], ["city", "name"]) == ["city", "parsed_parsed_name"]
