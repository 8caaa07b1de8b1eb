"""How often each field of an order message is exactly right. An empty field is right where the message has none."""

import argparse
import json
from pathlib import Path

from spacy_zh_address import Parser

CORPUS = Path(__file__).parent.parent / "corpus"
FIELDS = ("phone", "name", "postcode", "idcard", "note", "province", "city", "district")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("split", choices=["dev", "test"])
    options.add_argument("--model", help="a trained pipeline; by default the shipped one")
    options.add_argument("--errors", action="store_true", help="print each wrong field")
    args = options.parse_args()

    lines = (CORPUS / f"orders_{args.split}.jsonl").read_text(encoding="utf-8").splitlines()
    rows = [json.loads(line) for line in lines]
    addresses = list(Parser(args.model).parse_many(row["text"] for row in rows))
    print(f"{len(rows)} messages\n\n| Field | Right | Messages that have it | Right in those |\n|---|---|---|---|")
    errors = []
    for field in FIELDS:
        results = [(row[field], getattr(address, field), row["text"]) for row, address in zip(rows, addresses)]
        right = [wanted == found for wanted, found, _ in results]
        filled = [wanted == found for wanted, found, _ in results if wanted]
        print(f"| `{field}` | {sum(right) / len(right):.1%} | {len(filled)} | {sum(filled)} |")
        errors += [
            f"{field}: {found!r} for {wanted!r} in {text!r}" for wanted, found, text in results if wanted != found
        ]
    if args.errors:
        print("", *errors, sep="\n")


if __name__ == "__main__":
    main()
