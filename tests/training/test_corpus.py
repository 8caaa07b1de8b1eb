import pytest
from hypothesis import given
from hypothesis import strategies as st

from spacy_zh_address import parse_many
from spacy_zh_address.training.corpus import read_samples, write_samples
from spacy_zh_address.training.sample import Sample
from spacy_zh_address.training.schemes import convert_tags, spans_to_tags, tags_to_spans
from spacy_zh_address.training.scoring import score_spans
from spacy_zh_address.training.submission import read_test_file, write_submission

SAMPLE = Sample("杭州市 示例路8号旁", [(0, 3, "city"), (4, 7, "road"), (7, 9, "roadno"), (9, 10, "assist")])
CONLL = "杭 B-city\n州 E-city\n\n旁 S-assist\n"


@st.composite
def spans(draw):
    found, end = [], 0
    for gap, length, label in draw(st.lists(st.tuples(st.integers(0, 2), st.integers(1, 4), st.sampled_from("ab")))):
        found.append((end + gap, end := end + gap + length, label))
    return found, end + 1


@given(spans(), st.sampled_from(["BIO", "BIOES"]))
def test_schemes_round_trip(drawn, scheme):
    assert tags_to_spans(convert_tags(spans_to_tags(*drawn), scheme)) == drawn[0]


def test_io_merges_neighbours_of_one_label():
    assert convert_tags(convert_tags(["S-a", "S-a", "S-b"], "IO"), "BIOES") == ["B-a", "E-a", "S-b"]


@pytest.mark.parametrize("name", ["a.conll", "a.jsonl", "a.spacy"])
def test_files_round_trip(tmp_path, name):
    write_samples(tmp_path / name, [SAMPLE] * 2)
    assert [sample[:2] for sample in read_samples(tmp_path / name)] == [SAMPLE[:2]] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("change", [("", ""), ("\n", "\r\n"), (" ", "\t"), ("\n\n", "\n\n\n \n"), ("B-", "b-")])
def test_conll_as_people_save_it(tmp_path, encoding, change):
    (tmp_path / "a").write_bytes(CONLL.replace(*change).encode(encoding))
    assert [sample[:2] for sample in read_samples(tmp_path / "a")] == [
        ("杭州", [(0, 2, "city")]),
        ("旁", [(0, 1, "assist")]),
    ]


@pytest.mark.parametrize("line", ["州", "州 X-city", "杭州 E-city", "州 E-city extra"])
def test_a_malformed_line_is_named(tmp_path, line):
    (tmp_path / "bad.conll").write_text(CONLL.replace("州 E-city", line), encoding="utf-8")
    with pytest.raises(ValueError, match=r"bad\.conll, line 2"):
        read_samples(tmp_path / "bad.conll")


def test_an_unfinished_element_is_named(tmp_path):
    (tmp_path / "bad.conll").write_text(CONLL.replace("E-city", "E-road"), encoding="utf-8")
    with pytest.raises(ValueError, match="line 1: B-city"):
        read_samples(tmp_path / "bad.conll")


@given(st.lists(st.sampled_from([b"\n", b" ", b"\t", b"B-a", b"E-a", b"I-b", b"O", b"\xff", b"\0", "州".encode()])))
def test_any_bytes_give_samples_or_an_error_that_names_the_file(tmp_path, pieces):
    (tmp_path / "any.conll").write_bytes(b"".join(pieces))
    try:
        samples = read_samples(tmp_path / "any.conll")
    except ValueError as error:
        assert "any.conll" in str(error)
    else:
        assert all(0 <= start < end <= len(sample.text) for sample in samples for start, end, _ in sample.spans)


def test_scores():
    guess = [(0, 3, "city"), (4, 9, "road"), (9, 10, "roomno")]  # the corpus has no roomno, so that is not counted
    scores = score_spans([SAMPLE, SAMPLE], [guess, SAMPLE.spans])
    assert (scores["ents_p"], scores["ents_r"], scores["ents_f"]) == (5 / 6, 5 / 8, 10 / 14)
    assert (scores["char_acc"], scores["address_acc"]) == (16 / 20, 1 / 2)
    assert scores["ents_per_type"]["roadno"] == {"p": 1, "r": 1 / 2, "f": 2 / 3}


def test_the_competition_formats(tmp_path):
    (tmp_path / "in").write_text("7\x01杭州市，放门卫\n", encoding="utf-8")
    ids, texts = zip(*read_test_file(tmp_path / "in"))
    write_submission(tmp_path / "out", ids, parse_many(texts))
    assert (tmp_path / "out").read_text(encoding="utf-8") == "7\t杭州市，放门卫\tB-city I-city E-city O O O O\n"
