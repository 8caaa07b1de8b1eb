"""`zh-address parse`."""

import gc
import os
import shutil
import stat
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ..files import replacing
from ..tables.fields import choose_fields
from ..tables.formats import INPUT_FORMATS, OUTPUT_FORMATS, format_of
from ..tables.header import find_column
from ..tables.reading import lines_table, read_table
from ..tables.table import Layout, Table
from ..tables.writing import WRITERS, AddressWriter, Writer
from .batches import Job, batches, run_batches
from .progress import Progress
from .terminal import DetailWriter, TableWriter


def run(options: Namespace) -> None:
    fields = choose_fields(options.fields)
    output = None if options.output == "-" else options.output
    writer_class = _choose_writer(options, output)
    with _open_input(options, output) as table, _open_output(output) as stream:
        writer = writer_class(table.header, fields)
        hints = find_column(table.header, options.within_column, "--within-column") if options.within_column else None
        from ..parser import Parser  # only now, so that a mistake in the options is reported at once

        job = Job(Parser(options.model, options.divisions, options.within), table.column, hints, writer)
        gc.freeze()  # the tables just loaded are not scanned again, and forked workers go on sharing their pages
        gc.set_threshold(100_000)  # more objects than a batch holds, so that none is scanned while it is in use
        progress = Progress(table.estimated_rows, is_quiet=options.quiet or bool(options.texts))
        with closing(progress), closing(run_batches(job, batches(table), options.jobs)) as results:
            writer.write(stream, map(progress.count, results))
    renamed = [f"{field} is {name}" for field, name in zip(fields, writer.added) if field != name]
    if renamed:
        table.notes.append(f"The input has columns with our names, so our {', '.join(renamed)}.")
    for line in table.notes + progress.summary():
        print(line, file=sys.stderr)


def _choose_writer(options: Namespace, output: str | None) -> type[Writer]:
    name = options.output_format or (output and format_of(output, OUTPUT_FORMATS))
    if output and not name:
        suffixes = ", ".join(f".{name}" for name in OUTPUT_FORMATS)
        raise ValueError(f"The output's name must end in one of {suffixes}, unless --output-format is given.")
    is_whole_address = options.texts and options.fields is None
    if not output and sys.stdout.isatty():
        if name == "xlsx":
            raise ValueError("A terminal cannot show a workbook. Name a file with --output.")
        if not name:
            return DetailWriter if is_whole_address else TableWriter
    return AddressWriter if is_whole_address and name in (None, "jsonl") else WRITERS[name or "jsonl"]


@contextmanager
def _open_input(options: Namespace, output: str | None) -> Iterator[Table]:
    if options.texts and options.texts != ["-"]:
        if options.input or options.column or options.sheet or options.within_column:
            raise ValueError("Give either TEXT, or a file with --input FILE and the options for its columns.")
        for text in options.texts:
            if text.isprintable() and format_of(text, INPUT_FORMATS) and os.path.isfile(text):
                raise ValueError(f"{text} is a file. To parse what it holds, write --input {text}.")
        yield lines_table(enumerate(options.texts, 1))
        return
    path = options.input or "-"
    if options.input is None and sys.stdin.isatty():
        raise ValueError("Nothing to parse. Give an address, or a file with --input FILE; --help says more.")
    with ExitStack() as stack:
        stream = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
        _protect_input(stream, output)
        layout = Layout(options.column, options.sheet, not options.no_header)
        yield stack.enter_context(read_table(stream, options.input_format or format_of(path, INPUT_FORMATS), layout))


def _protect_input(stream: BinaryIO, output: str | None) -> None:
    """Compares the files themselves, so a link or a redirection cannot hide that they are one."""
    with suppress(OSError):  # there is no such output yet
        source = os.fstat(stream.fileno())
        if stat.S_ISREG(source.st_mode) and os.path.samestat(source, os.stat(output or sys.stdout.fileno())):
            raise ValueError("The output would overwrite the input. Give it another name.")


@contextmanager
def _open_output(output: str | None) -> Iterator[BinaryIO]:
    if output is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    path = Path(output)
    if path.exists() and not path.is_file():  # a device or a pipe must be written to, not replaced
        with path.open("wb") as stream:
            yield stream
        return
    path = path.resolve()
    if not path.parent.is_dir():
        raise ValueError(f"The output's folder, {path.parent}, does not exist.")
    with replacing(path) as temporary, temporary.open("wb") as stream:
        if path.exists():
            shutil.copymode(path, temporary)  # a private file stays private
        yield stream
