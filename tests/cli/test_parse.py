import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from spacy_zh_address.cli import batches, main, progress
from spacy_zh_address.cli.terminal import format_table

COMMAND = [sys.executable, "-m", "spacy_zh_address.cli", "parse"]
ORDERS = "id,name,城市,地址\n007,张三,长春,朝阳区\n008,,,朝阳区\n009,,不详,\n010,,北京,12345\n"
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs signals, links and devices")


@pytest.fixture(autouse=True)
def orders(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in.csv").write_text(ORDERS, encoding="gbk")


@pytest.fixture
def run(capfd):
    def run(*arguments, status=0):
        assert main(["parse", *arguments]) == status
        return capfd.readouterr()

    return run


def rows(output):
    return [json.loads(line) for line in output.out.splitlines()]


def test_a_file_keeps_its_columns_and_gains_ours(run):
    output = run("--input", "in.csv", "--within-column", "城市")
    first = rows(output)[0]
    assert " ".join(first) == "id name 城市 地址 province city district town code status rest parsed_name phone"
    assert (first["id"], first["name"], first["code"]) == ("007", "张三", "220104")
    assert "4 rows: ok 1, partial 0, ambiguous 1, conflict 0, none 2" in output.err
    assert "name is parsed_name" in output.err
    assert "ignored: 1, the first in row 4" in output.err


def test_texts_with_chosen_fields_and_a_hint(run):
    assert rows(run("朝阳区", "--within", "北京", "--fields", "code")) == [{"text": "朝阳区", "code": "110105"}]


def test_json_lines_are_repeated_to_the_letter(run):
    line = '{"n": 1.10, "big": 12345678901234567890123, "tags": [1e3], "address": "浙江省"'
    Path("in.jsonl").write_text(line + '}\n{}\n{"code": 1}\n', encoding="utf-8")
    assert run("-i", "in.jsonl", "--fields", "code").out.splitlines() == [
        line + ', "parsed_code": "330000"}',
        '{"parsed_code": null}',
        '{"code": 1, "parsed_code": null}',
    ]


def test_a_report(run):
    run("-i", "in.csv", "-o", "report.html")
    page = Path("report.html").read_text(encoding="utf-8")
    assert page.count("<figure") == 4 and '<meta charset="utf-8">' in page


def test_a_terminal_gets_tables(run, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert "code      330100\n" in run("浙江省杭州市").out
    assert run("-i", "in.csv").out.startswith("id   name  城市  地址    province")


def test_tables_line_up_and_hold_no_control_characters():
    assert format_table([["杭州", "a"], ["\x1b[2J\n", None]]) == "杭州       a\n\\x1b[2J\\n\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-i absent.csv", "absent.csv"),
        ("in.csv", "--input in.csv"),
        ("-i in.csv -c 住址", "4: '地址'"),
        ("-i in.csv --within-column 省", "--within-column"),
        ("-i in.csv -o out.doc", ".xlsx"),
        ("-i in.csv -o absent/out.csv", "does not exist"),
        ("-i in.csv -o ./in.csv", "overwrite the input"),
        ("杭州 -i in.csv", "either"),
        ("杭州 --within 不详", "不详"),
    ],
)
def test_mistakes_get_a_message_and_change_nothing(run, arguments, message):
    assert message in run(*arguments.split(), status=1).err
    assert os.listdir() == ["in.csv"] and Path("in.csv").read_text(encoding="gbk") == ORDERS


@posix_only
def test_links_and_permissions(run):
    os.link("in.csv", "same.csv")
    assert "overwrite the input" in run("-i", "in.csv", "-o", "same.csv", status=1).err
    Path("private.csv").touch(0o600)
    os.symlink("private.csv", "link.csv")
    run("-i", "in.csv", "-o", "link.csv")
    assert "007" in Path("private.csv").read_text(encoding="utf-8") and os.stat("private.csv").st_mode & 0o777 == 0o600


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_failed_run_names_the_row_and_keeps_the_old_output(run, monkeypatch, jobs):
    monkeypatch.setattr(batches, "_BATCH_ROWS", 2)
    Path("in.txt").write_text("杭州\n" * 21 + "a" * 1_000_001, encoding="utf-8")
    Path("out.csv").write_text("old")
    assert "Row 22: " in run("-i", "in.txt", "-o", "out.csv", "-j", jobs, status=1).err
    assert sorted(os.listdir()) == ["in.csv", "in.txt", "out.csv"] and Path("out.csv").read_text() == "old"


def test_workers_keep_the_order_and_show_progress(run, monkeypatch):
    monkeypatch.setattr(batches, "_BATCH_ROWS", 7)
    monkeypatch.setattr(progress, "_SECONDS_BEFORE_BAR", -1)
    texts = [f"杭州市文一西路{number}号" for number in range(200)]
    Path("in.txt").write_text("\n".join(texts), encoding="utf-8")
    alone, together = run("-i", "in.txt", "-j", "1", "--quiet"), run("-i", "in.txt", "-j", "3")
    assert [row["text"] for row in rows(together)] == texts
    assert together.out == alone.out
    assert "rows/s" in together.err and alone.err == ""


def test_standard_input_in_any_locale_and_without_spacy():
    code = "import sys; from spacy_zh_address.cli import main; main(['parse']); assert 'spacy' not in sys.modules"
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    done = subprocess.run(
        [sys.executable, "-c", code], input=ORDERS.encode("gbk"), capture_output=True, env=environment
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout.splitlines()[0])["name"] == "张三"


@posix_only
def test_a_closed_pipe_ends_the_run_quietly():
    Path("in.txt").write_text("杭州市文一西路\n" * 50_000, encoding="utf-8")
    with subprocess.Popen([*COMMAND, "-qi", "in.txt"], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_leaves_nothing(number):
    Path("in.txt").write_text("杭州市文一西路\n" * 1_000_000, encoding="utf-8")
    with subprocess.Popen(
        [*COMMAND, "-i", "in.txt", "-o", "out.csv", "-j", "2"],
        stderr=subprocess.PIPE,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background shell passes it on ignored
    ) as process:
        while process.poll() is None and sum(path.stat().st_size for path in Path().glob(".*.part")) < 500_000:
            time.sleep(0.02)
        os.killpg(process.pid, number)
        try:
            assert b"Traceback" not in process.communicate(timeout=60)[1]
        finally:
            process.kill()
    assert process.returncode == 128 + number
    assert sorted(os.listdir()) == ["in.csv", "in.txt"]
