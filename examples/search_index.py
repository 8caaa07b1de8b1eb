"""An address search on SQLite's full-text index: python examples/search_index.py addresses.txt 襄樊"""

import argparse
import sqlite3
from collections.abc import Iterable, Sequence

from spacy_zh_address.files import open_text
from spacy_zh_address.segmentation.search import Analyzer, to_plain


def build_index(documents: Iterable[str]) -> sqlite3.Connection:
    """Each document is its terms, with spaces between them. The `ascii` tokenizer leaves Chinese terms whole."""
    index = sqlite3.connect(":memory:")
    index.execute("CREATE VIRTUAL TABLE documents USING fts5(terms, tokenize = 'ascii')")
    index.executemany("INSERT INTO documents (rowid, terms) VALUES (?, ?)", enumerate(documents))
    return index


def find(index: sqlite3.Connection, query: Sequence[Sequence[str]]) -> list[int]:
    """The numbers of the documents that have one term from each list, best first."""
    if not query:
        return []
    quoted = (('"' + term.replace('"', '""') + '"' for term in terms) for terms in query)  # so no term is an operator
    expression = " AND ".join(f"({' OR '.join(terms)})" for terms in quoted)
    return [row for (row,) in index.execute("SELECT rowid FROM documents(?) ORDER BY rank", [expression])]


def main(argv: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", help="one address a line")
    parser.add_argument("query")
    arguments = parser.parse_args(argv)
    with open_text(arguments.file) as file:
        texts = file.read().splitlines()
    analyzer = Analyzer()
    index = build_index(map(to_plain, analyzer.tokens_many(texts)))
    for row in find(index, analyzer.query(arguments.query)):
        print(texts[row])


if __name__ == "__main__":
    main()
