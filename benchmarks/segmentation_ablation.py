"""What each pretraining task adds to the transition system, on PKU's development slice.

Pretraining reads all of PKU's training text, and training a tenth of its labels. As in the paper, there is no
dictionary. Each row that pretrains sees the same number of instances.
"""

import argparse
import random
from pathlib import Path

from spacy.util import fix_random_seed, load_config, load_model_from_config, minibatch

from spacy_zh_address.segmentation import pretraining
from spacy_zh_address.segmentation.corpus import make_word_corpus, read_sentences
from spacy_zh_address.training.optimizer import make_lazy_adam

FOLDER = Path("corpus/converted/segmentation/pku")
EPOCHS, BATCH = 5, 32


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--instances", type=int, default=2_600_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    config = load_config("configs/segmenter_transition.cfg")
    nlp = load_model_from_config(config, auto_fill=True)
    model = nlp.get_pipe("address_segmenter").model  # type: ignore[attr-defined]
    train, dev = (list(make_word_corpus([str(FOLDER / name)])(nlp)) for name in ("tenth.txt", "dev.txt"))
    tasks = {name: pretraining.read_task(FOLDER, name) for name in pretraining.SHARES}
    rows = {"none": {}, **{name: {name: task} for name, task in tasks.items()}, "all four": tasks}
    for row, chosen in [*rows.items(), ("all four, and word embeddings", tasks)]:
        fix_random_seed(arguments.seed)
        model.initialize()
        if chosen:
            pretraining.pretrain_encoder(model.get_ref("encoder"), chosen, arguments.instances)
        if row not in rows:
            pretraining.pretrain_words(model.get_param("words"), read_sentences(FOLDER / "automatic.txt"))
        batches = [batch for _ in range(EPOCHS) for batch in minibatch(random.sample(train, len(train)), BATCH)]
        optimizer = make_lazy_adam(config["training"]["optimizer"]["learn_rate"], len(batches))
        for batch in batches:
            nlp.update(batch, drop=config["training"]["dropout"], sgd=optimizer)
            optimizer.step_schedules()
        print(f"{row} | {100 * nlp.evaluate(dev)['token_f']:.2f}", flush=True)


if __name__ == "__main__":
    main()
