"""F1 on CCKS dev and on the nationwide set, speed and size, for trained models and CRFsuite.

Rows gather in metrics/methods.json, so that models can be measured in different environments. `--plot` draws them.
"""

import argparse
import json
from pathlib import Path
from typing import Any

from crfsuite import MODEL, CRFsuite
from timing import Job, distinct_addresses, rates

from spacy_zh_address import Parser
from spacy_zh_address.training.corpus import read_samples
from spacy_zh_address.training.scoring import score_tagger
from zh_address import PIPELINE

ROWS = Path("metrics/methods.json")
LABEL_PLACES = {"crfsuite": (0, -13), "features": (-8, -13), "assistant": (30, -3), "generated": (32, -3)}  # in points


def measure(model: str, count: int) -> dict[str, Any]:
    peer = CRFsuite()
    tagger = peer if model == "crfsuite" else Parser(model).tagger
    files = {"crfsuite": [MODEL], "zh_address": [PIPELINE / "address_ner" / "model"]}.get(
        model, Path(model).rglob("model")
    )
    row: dict[str, Any] = {"megabytes": sum(path.stat().st_size for path in files) / 1e6}
    for name in ("dev", "nationwide_test"):
        samples = sorted(read_samples(f"corpus/converted/{name}.spacy"), key=lambda sample: len(sample.text))
        row[name] = score_tagger(tagger, samples)

    def tag(texts: Any) -> None:
        for start in range(0, len(texts), 400):
            tagger.tag(sorted(texts[start : start + 400], key=len))

    jobs: dict[str, Job] = {"crfsuite": peer.tags} | ({} if tagger is peer else {model: tag})
    measured = rates(jobs, distinct_addresses()[:count])
    return row | {"rate": measured[model], "against_crfsuite": measured[model] / measured["crfsuite"]}


def plot(rows: dict[str, Any], path: Path) -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(7.5, 4.2), layout="constrained")
    for model, row in rows.items():
        name = Path(model).parent.name or model
        point = row["rate"], 100 * row["dev"]["ents_f"]
        axes.scatter(*point, color={"zh_address": "tab:red", "crfsuite": "tab:gray"}.get(model, "tab:blue"))
        axes.annotate(name, point, xytext=LABEL_PLACES.get(name, (0, 6)), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Addresses tagged a second, on one core", ylabel="F1 on CCKS dev")
    axes.margins(0.15, 0.1)
    axes.grid(alpha=0.3)
    figure.savefig(path, dpi=110)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("models", nargs="*", help="trained folders, zh_address or crfsuite")
    options.add_argument("--count", type=int, default=12_000, help="addresses to time")
    options.add_argument("--by-label", action="store_true")
    options.add_argument("--plot", type=Path)
    arguments = options.parse_args()
    for model in arguments.models:
        row = measure(model, arguments.count)
        ROWS.parent.mkdir(exist_ok=True)
        ROWS.write_text(json.dumps((json.loads(ROWS.read_text()) if ROWS.exists() else {}) | {model: row}))
        dev, nationwide = row["dev"], row["nationwide_test"]
        print(
            f"| {model} | {100 * dev['ents_f']:.1f} | {100 * nationwide['ents_f']:.1f} | {row['rate']:,.0f} "
            f"| {row['against_crfsuite']:.3g}× | {row['megabytes']:.1f} |"
        )
        for label in sorted({*dev["ents_per_type"], *nationwide["ents_per_type"]}) if arguments.by_label else ():
            scores = (each["ents_per_type"].get(label) for each in (dev, nationwide))
            print(f"| `{label}` |", " | ".join(f"{100 * score['f']:.1f}" if score else "" for score in scores), "|")
    if arguments.plot:
        plot(json.loads(ROWS.read_text()), arguments.plot)
