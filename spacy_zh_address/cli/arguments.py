"""The command's options."""

from argparse import Action, ArgumentParser, ArgumentTypeError
from pathlib import Path
from typing import Any

from ..tables.fields import ALL_FIELDS, DEFAULT_FIELDS
from ..tables.formats import INPUT_FORMATS, OUTPUT_FORMATS


def build_arguments() -> ArgumentParser:
    top = ArgumentParser(prog="zh-address", description="Parse Chinese addresses.")
    top.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    commands = top.add_subparsers(dest="command", required=True)
    _add_parse(commands.add_parser("parse", help="parse texts, or a column of a file"))
    _add_evaluate(commands.add_parser("evaluate", help="score a model on a labelled file, and show its errors"))
    return top


def _add_parse(command: ArgumentParser) -> None:
    command.description = "Parse texts, or a column of a file. Prints a table on a terminal, and JSON Lines on a pipe."
    command.epilog = f"fields: {', '.join(ALL_FIELDS)}"
    command.add_argument("texts", nargs="*", metavar="TEXT", help="addresses; with none, standard input is read")

    add = command.add_argument_group("input").add_argument
    add("-i", "--input", metavar="FILE", help="CSV, TSV, XLSX, JSON Lines or plain lines; - is standard input")
    add("-c", "--column", metavar="NAME", help="the address column's name or number (default: the obvious one)")
    add("--sheet", metavar="NAME", help="the workbook's sheet (default: the one with an address column)")
    add("--no-header", action="store_true", help="the first row is data; the columns are then 1, 2, 3...")
    add("--input-format", choices=INPUT_FORMATS, help="default: from the file's suffix, or else its content")

    group = command.add_argument_group("output")
    group.add_argument("-o", "--output", metavar="FILE", help="a .csv, .tsv, .xlsx, .jsonl or .html file")
    group.add_argument("--output-format", choices=OUTPUT_FORMATS, help="default: from the file's suffix")
    group.add_argument("-q", "--quiet", action="store_true", help="show no progress and no count of rows")
    add = group.add_mutually_exclusive_group().add_argument
    add("--fields", metavar="A,B", help=f"the columns to add (default: {', '.join(DEFAULT_FIELDS)})")
    add("--all", dest="fields", action="store_const", const="all", help="add every field")

    add = command.add_argument_group("parsing").add_argument
    add("--within", metavar="AREA", help="the name or code of a division that the addresses lie in")
    add("--within-column", metavar="NAME", help="a column with such a hint for each row")
    add("--model", help=_MODEL_HELP)
    add("--divisions", type=Path, metavar="FILE", help="additions and corrections to the division table")
    add("-j", "--jobs", type=_count, metavar="N", help="how many processes parse (default: one for each core)")


def _add_evaluate(command: ArgumentParser) -> None:
    command.description = "Score a model on a labelled file, by label, and show its errors."
    command.add_argument("file", type=Path, metavar="FILE", help="CoNLL, JSON Lines (.jsonl) or a DocBin (.spacy)")
    command.add_argument("--model", help=_MODEL_HELP)
    command.add_argument("--errors", type=_count, default=20, metavar="N", help="wrong texts to show (default: 20)")
    command.add_argument("--json", action="store_true", help="print the scores and every error as one JSON object")


_MODEL_HELP = "a trained pipeline's folder or package (default: the shipped one)"


def _count(text: str) -> int:
    if not text.isdecimal():
        raise ArgumentTypeError(f"expected a whole number, but got {text!r}")
    return int(text)


class _Version(Action):
    """Looks the version up only when asked, since that takes longer than all the rest of `--help`."""

    def __call__(self, parser: ArgumentParser, *_: Any) -> None:
        from importlib.metadata import version

        print(f"zh-address {version('zh-address')}")
        parser.exit()
