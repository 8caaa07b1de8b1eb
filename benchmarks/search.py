"""Retrieval on one SQLite FTS5 index for each way of cutting.

Divisions: the shop listings are the documents, and a query is a city's or a county's name. A listing is relevant if it
lies in that division and its text names it. Places: CCKS's addresses are the documents, and a query is a labelled road
or place. An address is relevant if one of its labelled elements holds the query.
"""

import argparse
import runpy
from collections import defaultdict
from collections.abc import Callable, Sequence
from importlib.resources import files
from statistics import mean

import jieba
import srsly

from spacy_zh_address.divisions.names import short_names
from spacy_zh_address.normalize import fold
from spacy_zh_address.segmentation.corpus import read_sentences
from spacy_zh_address.segmentation.search import STOP_WORDS, Analyzer, to_plain
from spacy_zh_address.segmentation.segmenter import Segmenter
from spacy_zh_address.training.corpus import read_samples

EXAMPLE = runpy.run_path("examples/search_index.py")

Task = tuple[list[str], dict[str, set[int]]]  # the documents, and each query's relevant ones
Engine = tuple[Callable[[list[str]], list[str]], Callable[[str], Sequence[Sequence[str]]]]  # to index, and to query


def division_tasks() -> dict[str, Task]:
    rows: list[dict] = list(srsly.read_jsonl("assets/nationwide/businesses.jsonl"))  # type: ignore[arg-type]
    rows = [row for row in rows if row.get("district")]  # without one, a listing's relevance is unknown
    official, short = defaultdict(set), defaultdict(set)
    for number, row in enumerate(rows):
        for name in (row["city"], row["district"]):
            if (shorts := short_names(name)) and shorts[0] in row["text"]:
                official[name].add(number)
                short[shorts[0]].add(number)
    texts = [row["text"] for row in rows]
    return {"official names": (texts, official), "short names": (texts, short)}


def place_tasks(split: str) -> dict[str, Task]:
    samples, tasks = read_samples(f"corpus/converted/{split}.spacy"), {}
    elements = ["|".join(sample.text[start:end] for start, end, _ in sample.spans) for sample in samples]
    for name, wanted in [("roads", "road"), ("places", "poi")]:
        queries = {text[start:end] for text, spans, *_ in samples for start, end, label in spans if label == wanted}
        relevant = {query: {number for number, held in enumerate(elements) if query in held} for query in queries}
        tasks[name] = [sample.text for sample in samples], relevant
    return tasks


def analyzer_engine(analyzer: Analyzer) -> Engine:
    return lambda texts: list(map(to_plain, analyzer.tokens_many(texts))), analyzer.query


def jieba_engine(cut_document: Callable) -> Engine:
    def terms(cut: Callable, text: str) -> list[str]:
        return [word for word in cut(fold(text)) if word not in STOP_WORDS and any(map(str.isalnum, word))]

    return (
        lambda texts: [" ".join(terms(cut_document, text)) for text in texts],
        lambda text: [[term] for term in terms(jieba.cut, text)],
    )


def precision_and_recall(engine: Engine, task: Task) -> str:
    """Means over the queries; for precision, over those that find anything."""
    (to_documents, to_query), (texts, relevant) = engine, task
    index = EXAMPLE["build_index"](to_documents(texts))
    results = [(set(EXAMPLE["find"](index, to_query(query))), right) for query, right in relevant.items()]
    precision = mean(len(found & right) / len(found) for found, right in results if found)
    recall = mean(len(found & right) / len(right) for found, right in results)
    return f"{100 * precision:.1f} / {100 * recall:.1f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["heldout", "dev"], default="dev", help="heldout is for tuning")
    split = parser.parse_args().split
    tasks = {**(division_tasks() if split == "dev" else {}), **place_tasks(split)}
    matching = Segmenter.matching(word for word, *_ in read_sentences(str(files("jieba") / "dict.txt")))
    engines = {
        "Maximum matching": analyzer_engine(Analyzer(matching, addresses=False)),
        "jieba": jieba_engine(jieba.cut),
        "jieba, search mode": jieba_engine(jieba.cut_for_search),
        "Our words alone": analyzer_engine(Analyzer(addresses=False)),
        "Our search mode": analyzer_engine(Analyzer()),
    }
    print("Precision / recall", *(f"{name} ({len(task[1]):,})" for name, task in tasks.items()), sep=" | ")
    for name, engine in engines.items():
        print(name, *(precision_and_recall(engine, task) for task in tasks.values()), sep=" | ")


if __name__ == "__main__":
    main()
