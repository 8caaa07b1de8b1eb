"""Pretraining of the window network on four tasks at once, and of the word embeddings (Yang, Zhang and Dong, 2017).

The network sees no dictionary here: with one, it would copy the silver boundaries and tags instead of learning them.
"""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from thinc.api import Model, set_dropout_rate
from thinc.types import Ragged

from ..models.gazetteer import Gazetteer
from ..models.kernels import Floats, Ints, exp, kernel
from ..models.layers import dense
from ..normalize import to_codes
from ..training.optimizer import make_lazy_adam
from .batches import CUT, Batch, cuts_of, read_batch
from .beam import rows_of_words
from .corpus import read_sentences
from .encoder import REACH, WINDOW
from .features import BIGRAM, PLAIN_COLUMNS, feature_rows

SHARES = {"punctuation": 10, "automatic": 1, "heterogeneous": 1, "pos": 1}  # counted in instances
_MARKS = to_codes(",。、;:?!")  # as folded
_OFFSETS = np.arange(-REACH - 2, REACH + 1)  # a character's features look two further back
_BATCH_INSTANCES = 2600
_DROPOUT, _LEARN_RATE = 0.1, 0.01

Sentences = Sequence[Sequence[str]]
Indices = NDArray[np.int64]


class Task(NamedTuple):
    text: Batch
    classes: int
    # From a number of instances to each one's middle character, whether to skip the character before it, and its class.
    draw: Callable[[int], tuple[Indices, Indices, Indices]]


def punctuation_task(texts: Sequence[str]) -> Task:
    """Did a mark stand before the middle character? Half of the instances had one, and their window leaves it out."""
    text = read_batch(texts)
    is_mark = np.isin(text.masked, _MARKS)
    is_usable = ~is_mark & (cuts_of(texts) != CUT)
    follows_mark = np.roll(is_mark, 1)
    without, with_mark = np.flatnonzero(is_usable & ~follows_mark), np.flatnonzero(is_usable & follows_mark)
    if not len(without) or not len(with_mark):
        raise ValueError("The punctuation task needs texts that have marks inside them.")

    def draw(count: int) -> tuple[Indices, Indices, Indices]:
        classes = np.arange(count) % 2
        return np.where(classes, np.random.choice(with_mark, count), np.random.choice(without, count)), classes, classes

    return Task(text, 2, draw)


def boundary_task(sentences: Sentences, tags: Sentences | None = None) -> Task:
    """The middle character's place in its word and, given `tags`, that word's tag too."""
    cuts = cuts_of([word for words in sentences for word in words]).astype(np.int64)
    classes = 2 * cuts + np.append(cuts[1:], CUT)
    if tags is not None:
        numbers = np.unique([tag for row in tags for tag in row], return_inverse=True)[1]
        classes += 4 * numbers[cuts.cumsum() - 1]

    def draw(count: int) -> tuple[Indices, Indices, Indices]:
        middles = np.random.randint(len(classes), size=count)
        return middles, np.zeros_like(middles), classes[middles]

    return Task(read_batch(["".join(words) for words in sentences]), int(classes.max()) + 1, draw)


def read_task(folder: Path, name: str) -> Task:
    """From the file of that name, which has a sentence a line. For "pos", each word is followed by /tag."""
    sentences = read_sentences(folder / f"{name}.txt")
    if name == "punctuation":
        return punctuation_task(["".join(words) for words in sentences])
    if name != "pos":
        return boundary_task(sentences)
    pairs = [[item.rpartition("/") for item in items] for items in sentences]
    return boundary_task(*([[pair[side] for pair in row] for row in pairs] for side in (0, 2)))


def window_rows(text: Batch, middles: Indices, skips: Indices, bigram_bits: int) -> Ints:
    """(instances * WINDOW, PLAIN_COLUMNS): the rows that the encoder would read around each middle character."""
    stops = text.lengths.cumsum()
    owners = np.searchsorted(stops, middles, side="right")
    places = middles[:, None] + _OFFSETS - skips[:, None] * (_OFFSETS < 0)
    inside = (places >= (stops - text.lengths)[owners, None]) & (places < stops[owners, None])
    masked, kinds = text.masked.take(places, mode="clip") * inside, text.kinds.take(places, mode="clip")
    lengths = np.full(len(middles), len(_OFFSETS), np.int32)
    rows = feature_rows(masked.ravel(), kinds.ravel(), lengths, Gazetteer({}).slots, bigram_bits)
    rows = rows.reshape(*places.shape, -1)[:, -WINDOW:, :PLAIN_COLUMNS]
    return np.where(inside[:, -WINDOW:, None], rows, np.int32(-1)).reshape(-1, PLAIN_COLUMNS)


def pretrain_encoder(
    encoder: Model, tasks: Mapping[str, Task], instances: int, *, bigrams: bool = True, shrink: float = 0.4
) -> dict[str, float]:
    """Train the embeddings and the window layer under one head for each task. Gives each task's last accuracy.

    On little text, leave out `bigrams`, which would only memorise it. At the end the embeddings are scaled by
    `shrink`, so that they do not drown the dictionary's, which start from zero.
    """
    embed, hidden = encoder.get_ref("embed"), encoder.get_ref("hidden")
    set_dropout_rate(embed, _DROPOUT)
    heads = {name: dense(hidden.get_dim("nO"), task.classes).initialize() for name, task in tasks.items()}
    sizes = {name: _BATCH_INSTANCES * SHARES[name] // sum(SHARES[name] for name in tasks) for name in tasks}
    steps = max(instances // _BATCH_INSTANCES, 1)
    optimizer, accuracies = make_lazy_adam(_LEARN_RATE, steps), {}
    for _ in range(steps):
        for name, task in tasks.items():
            middles, skips, classes = task.draw(sizes[name])
            rows = window_rows(task.text, middles, skips, encoder.attrs["bigram_bits"])
            rows[np.random.random(len(rows)) < (encoder.attrs["text_dropout"] if bigrams else 1), BIGRAM] = -1
            embeddings, backprop_embeddings = embed.begin_update(_ragged(rows))
            vectors, backprop_hidden = hidden.begin_update(_ragged(embeddings.data.reshape(len(classes), -1)))
            scores, backprop_head = heads[name].begin_update(vectors)
            accuracies[name] = float(np.mean(scores.data.argmax(axis=1) == classes))
            d_scores = encoder.ops.softmax(scores.data)
            d_scores[np.arange(len(classes)), classes] -= 1
            d_windows = backprop_hidden(backprop_head(_ragged(d_scores)))
            backprop_embeddings(_ragged(d_windows.data.reshape(len(rows), -1)))
        for layer in (embed, hidden, *heads.values()):
            layer.finish_update(optimizer)
        optimizer.step_schedules()
    embed.set_param("E", embed.get_param("E") * shrink)
    return accuracies


def _ragged(rows: NDArray) -> Ragged:
    return Ragged(rows, np.array([len(rows)], np.int32))


def pretrain_words(table: Floats, sentences: Sentences, epochs: int = 3) -> None:
    """Fill the table by skip-gram with negative sampling, over automatically segmented text."""
    words = [word for sentence in sentences for word in sentence]
    rows = rows_of_words(read_batch(words).masked, cuts_of(words), len(table))
    counts = np.bincount(rows, minlength=len(table))
    noise = counts**0.75 / (counts**0.75).sum()
    seen = counts > 0
    table[seen] = np.random.uniform(-0.5, 0.5, table[seen].shape) / table.shape[1]
    contexts = np.zeros_like(table)
    for rate in np.linspace(0.05, 0.01, epochs, dtype=np.float32):
        kept = rows[np.random.random(len(rows)) ** 2 * counts[rows] < 1e-3 * len(rows)]  # thins out the commonest words
        _skip_gram(table, contexts, kept, np.random.choice(len(table), 1_000_003, p=noise), rate)
    table[seen] -= table[seen].mean(axis=0)


@kernel
def _skip_gram(table: Floats, contexts: Floats, rows: Ints, noise: Indices, rate: float) -> None:
    drawn = 0
    for t in range(1, len(rows) - 1):
        word = table[rows[t]]
        for sample in range(6):  # the two neighbours, and four words at random
            drawn = (drawn + 1) % len(noise)
            context = contexts[rows[t - 1 + 2 * sample] if sample < 2 else noise[drawn]]
            product = np.float32(0)
            for j in range(len(word)):
                product += word[j] * context[j]
            step = np.float32(rate * ((sample < 2) - 1 / (1 + exp(-product))))
            for j in range(len(word)):
                word[j], context[j] = word[j] + step * context[j], context[j] + step * word[j]
