"""Every tagging config trains for a few steps, and its result loads behind `Parser`."""

import random
from pathlib import Path

import numpy as np
import pytest
import spacy
from spacy.cli.train import train
from spacy.util import load_config

from spacy_zh_address import Parser
from spacy_zh_address.training import resumable
from spacy_zh_address.training.corpus import write_samples
from spacy_zh_address.training.generator import generate_address
from spacy_zh_address.training.scoring import score_tagger

CONFIGS = Path(__file__).parents[2] / "configs"
ENCODER = "components.address_ner.model.encoder"
SAMPLES = [generate_address(random.Random(seed)) for seed in range(24)]


@pytest.fixture
def settings(tmp_path):
    write_samples(tmp_path / "data.spacy", SAMPLES)
    files = [str(tmp_path / "data.spacy")]
    return {"paths.train": files, "paths.dev": files, "training.max_steps": 60, "training.eval_frequency": 30}


@pytest.fixture
def tiny_bert(tmp_path):
    transformers = pytest.importorskip("transformers")
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *sorted({*"".join(s.text for s in SAMPLES), *"0a"})]
    sizes = {"hidden_size": 32, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 32}
    transformers.BertModel(transformers.BertConfig(vocab_size=len(pieces), **sizes)).save_pretrained(tmp_path / "bert")
    transformers.BertTokenizer({piece: at for at, piece in enumerate(pieces)}).save_pretrained(tmp_path / "bert")
    return str(tmp_path / "bert")


def assert_learned(folder):
    parser = Parser(folder)
    assert score_tagger(parser.tagger, SAMPLES)["ents_f"] > 0.5
    assert any(address.code for address in parser.parse_many(sample.text for sample in SAMPLES))


@pytest.mark.parametrize("name", ["ruler_baseline", "ruler", "features", "bilstm", "fast", "generated"])
def test_config_trains(tmp_path, settings, name):
    if name == "fast":
        settings |= {"corpora.train.weights": [1.0], "paths.prose": None}
    if name == "generated":
        del settings["paths.train"]
    train(CONFIGS / f"{name}.cfg", tmp_path / "out", overrides=settings)
    assert_learned(tmp_path / "out" / "model-last")


@pytest.mark.parametrize(("name", "delayed"), [("transformer", True), ("transformer_prompt", False)])
def test_transformer_config_trains(tmp_path, settings, tiny_bert, name, delayed):
    settings |= {
        f"{ENCODER}.name": tiny_bert,
        f"{ENCODER}.adversarial": 0.02,  # the tiny model's embeddings are small
        f"{ENCODER}.delayed": delayed,
        f"{ENCODER}.transformer_config.num_hidden_layers": 1,
        "training.optimizer.learn_rate": 0.02,
        "training.optimizer.transformer_rate": 0.01,
    }
    resumable.train_resumably(load_config(CONFIGS / f"{name}.cfg", settings), tmp_path / "out", average_last=2)
    assert_learned(tmp_path / "out" / "model-last")
    assert_learned(tmp_path / "out" / "model-averaged")


def test_a_transformer_is_attacked_along_each_texts_last_gradient():
    torch = pytest.importorskip("torch")
    from spacy_zh_address.models.adversary import DelayedAttack

    attack, embeddings, ids = DelayedAttack(0.5), torch.nn.Embedding(4, 3), torch.tensor([[0, 1, 2, 3]] * 2)
    gradient = torch.randn(2, 4, 3)
    with attack.against(embeddings, ["甲路", "乙"]):
        first = embeddings(ids)
    first.backward(gradient)
    with attack.against(embeddings, ["丙", "甲路"]):
        steps = embeddings(ids) - first
    assert torch.equal(first, embeddings(ids))
    assert torch.allclose(steps[1, 1:3], 0.5 * gradient[0, 1:3] / gradient[0, 1:3].norm(), atol=1e-3)
    assert not steps[0].any() and not steps[1, [0, 3]].any()


def test_an_interrupted_run_ends_where_a_whole_one_does(tmp_path, settings, monkeypatch):
    settings |= {"training.dropout": 0.0, "training.max_steps": 8, "training.eval_frequency": 4}

    def run(name):
        resumable.train_resumably(load_config(CONFIGS / "bilstm.cfg", settings), tmp_path / name)
        return spacy.load(tmp_path / name / "model-last").get_pipe("address_ner").model.get_ref("output").get_param("W")

    def interrupt(*args, **kwargs):
        raise KeyboardInterrupt

    whole = run("whole")
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(resumable, "print", interrupt, raising=False)
        run("resumed")
    assert (tmp_path / "resumed" / "checkpoint.npz").exists()
    assert np.allclose(run("resumed"), whole, atol=1e-5)
