"""Tag the competition's test file (id, \\x01, text) and write its submission format (id, text, tags, with tabs)."""

import argparse
from pathlib import Path

from spacy_zh_address import Parser
from spacy_zh_address.training.submission import read_test_file, write_submission

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model")
    parser.add_argument("input", type=Path)
    parser.add_argument("output", type=Path)
    arguments = parser.parse_args()
    rows = read_test_file(arguments.input)
    addresses = Parser(arguments.model).parse_many(text for _, text in rows)
    write_submission(arguments.output, [key for key, _ in rows], addresses)
