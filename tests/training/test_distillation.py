import random

import numpy as np
import pytest

from spacy_zh_address import Element, Parser
from spacy_zh_address.models.architectures import build_crf_tagger, build_template_encoder
from spacy_zh_address.models.tagger import NetworkTagger
from spacy_zh_address.training.calibration import calibrate, calibration_error, judge
from spacy_zh_address.training.finetuning import finetune
from spacy_zh_address.training.generator import generate_address
from spacy_zh_address.training.sample import Sample
from spacy_zh_address.training.scoring import element_spans, score_tagger
from spacy_zh_address.training.teacher import Teacher
from spacy_zh_address.training.teacher_tags import append_teacher_tags, attach_teacher_tags, compress, expand

TEXTS = ["江苏省南京市鼓楼区示例路8号501室", "成都市示例花园3栋"]


def test_a_teachers_tags_survive_their_file_which_holds_no_text(tmp_path):
    tagger = Parser().tagger
    probabilities = Teacher([(tagger, 1)]).probabilities(TEXTS)
    for text, row in zip(TEXTS, probabilities):
        append_teacher_tags(tmp_path / "tags.xz", {text: compress(row)})
    samples = attach_teacher_tags(tmp_path / "tags.xz", [*TEXTS, "别处"])
    assert [sample.spans for sample in samples] == list(map(element_spans, tagger.tag(TEXTS)))
    assert np.allclose(expand(samples[0].teacher), probabilities[0], atol=0.05)


def test_the_table_and_the_extra_labels_overrule_a_teacher():
    ignorant = NetworkTagger(build_crf_tagger(build_template_encoder([[0]], [4])))
    ignorant.initialize()

    class Rooms:
        def tag(self, texts):
            return [[Element("roomno", 14, 18, "501室", 0.99), Element("road", 9, 12, "示例路", 0.99)]]

    spans = element_spans(Teacher([(ignorant, 1)], Rooms()).tag(TEXTS[:1])[0])
    assert {(0, 3, "prov"), (3, 6, "city"), (14, 18, "roomno")} <= set(spans)
    assert (9, 12, "road") not in spans


def test_calibration_corrects_an_overconfident_model(shipped):
    tagger = NetworkTagger(shipped.get_pipe("address_ner").model)
    samples = [generate_address(random.Random(seed)) for seed in range(600)]
    samples = [sample._replace(spans=[]) if at % 3 == 0 else sample for at, sample in enumerate(samples)]
    fitted, checked = samples[:300], samples[300:]

    def error():
        return calibration_error(judge(checked, tagger.tag([sample.text for sample in checked])))

    before = error()
    calibrate(tagger, fitted)
    assert error() < 0.06 and before > 0.2


def test_finetuning_learns_a_new_label_and_keeps_the_rest(tmp_path):
    def with_locker(seed):
        text, spans, *_ = generate_address(random.Random(seed))
        locker = f"格口{seed}"
        return Sample(text + locker, [*spans, (len(text), len(text + locker), "locker")])

    finetune([with_locker(seed) for seed in range(60)]).to_disk(tmp_path)
    tuned, others = Parser(tmp_path).tagger, [generate_address(random.Random(-seed)) for seed in range(1000, 1300)]
    assert score_tagger(tuned, [with_locker(seed) for seed in range(100, 150)])["ents_per_type"]["locker"]["f"] > 0.9
    assert score_tagger(tuned, others)["ents_f"] > score_tagger(Parser().tagger, others)["ents_f"] - 0.01


def test_finetuning_needs_labels():
    with pytest.raises(ValueError, match="no labelled element"):
        finetune([Sample("杭州", [])])
