import json

import pytest

from spacy_zh_address.cli import main


@pytest.fixture
def labelled(tmp_path):
    rows = [
        {"text": "浙江省杭州市", "spans": [[0, 3, "prov"], [3, 6, "city"]]},
        {"text": "江苏省南京市", "spans": [[0, 3, "prov"], [3, 6, "depot"]]},
    ]
    path = tmp_path / "labelled.jsonl"
    path.write_text("\n".join(map(json.dumps, rows)))
    return str(path)


def test_scores_by_label_and_errors(labelled, capfd):
    assert main(["evaluate", labelled]) == 0
    lines = [" ".join(line.split()) for line in capfd.readouterr().out.splitlines()]
    assert lines[:3] == ["2. 江苏省南京市", "expected depot=南京市", "found city=南京市"]
    assert {"city 1 50.00 100.00 66.67", "all 4 75.00 75.00 75.00"} <= set(lines)


def test_json(labelled, capfd):
    assert main(["evaluate", labelled, "--json"]) == 0
    report = json.loads(capfd.readouterr().out)
    assert (report["ents_f"], report["address_acc"], report["errors"][0]["found"]) == (0.75, 0.5, [[3, 6, "city"]])


def test_a_missing_model_is_a_message(labelled, capfd):
    assert main(["evaluate", labelled, "--model", "absent_model"]) == 1
    assert "absent_model" in capfd.readouterr().err
