"""Continue a transformer's pretraining on addresses, by masking characters. Run it again to go on where it stopped."""

import argparse
import random
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForMaskedLM, AutoTokenizer

from spacy_zh_address.files import replacing
from spacy_zh_address.models.inputs import LONGEST_WINDOW
from spacy_zh_address.models.transformer import character_pieces
from spacy_zh_address.normalize import mask
from spacy_zh_address.training.corpus import read_texts

BATCH_TEXTS, CHECKPOINT_STEPS, HIDDEN_SHARE, PEAK_RATE = 24, 200, 0.2, 1e-4


def masked_loss(model: Any, tokenizer: Any, texts: list[str]) -> Any:
    pieces = character_pieces(tokenizer, texts, [""] * len(texts))
    ids, attention = (
        torch.as_tensor(array, device=model.device) for array in (pieces.input_ids, pieces.attention_mask)
    )
    hidden = (torch.rand_like(attention) < HIDDEN_SHARE) & ~torch.isin(ids, ids.new_tensor(tokenizer.all_special_ids))
    vectors = model.bert(ids.masked_fill(hidden, tokenizer.mask_token_id), attention).last_hidden_state
    # Only the hidden characters go through the output layer, which is as large as two of the others.
    return torch.nn.functional.cross_entropy(model.cls(vectors[hidden]), ids[hidden])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("texts", type=Path, help="one address a line")
    parser.add_argument("output", type=Path, help="a folder, to give as the encoder's `name`")
    parser.add_argument("--name", default="google-bert/bert-base-chinese")
    parser.add_argument("--layers", type=int, default=12)
    parser.add_argument("--steps", type=int, default=4000)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    tokenizer = AutoTokenizer.from_pretrained(arguments.name)
    model = AutoModelForMaskedLM.from_pretrained(arguments.name, num_hidden_layers=arguments.layers)
    model.to("cuda" if torch.cuda.is_available() else "cpu").train()
    optimizer = torch.optim.AdamW(model.parameters(), fused=True)
    arguments.output.mkdir(parents=True, exist_ok=True)
    checkpoint, done, steps = arguments.output / "checkpoint.pt", 0, arguments.steps
    if checkpoint.exists():
        done, weights, moments = torch.load(checkpoint, weights_only=True)
        model.load_state_dict(weights)
        optimizer.load_state_dict(moments)
    texts = sorted((mask(text)[:LONGEST_WINDOW] for text in read_texts(arguments.texts)), key=len)
    batches = [texts[start : start + BATCH_TEXTS] for start in range(0, len(texts), BATCH_TEXTS)]
    random.Random(0).shuffle(batches)
    for step in range(done + 1, steps + 1):
        optimizer.param_groups[0]["lr"] = PEAK_RATE * min(step / (0.1 * steps), (steps + 1 - step) / (0.9 * steps))
        masked_loss(model, tokenizer, batches[step % len(batches)]).backward()
        optimizer.step()
        optimizer.zero_grad()
        if step % CHECKPOINT_STEPS == 0:
            with replacing(checkpoint) as temporary:
                torch.save([step, model.state_dict(), optimizer.state_dict()], temporary)
            print(f"step {step}/{steps}", flush=True)
    model.save_pretrained(arguments.output)
    tokenizer.save_pretrained(arguments.output)
    checkpoint.unlink(missing_ok=True)


if __name__ == "__main__":
    main()
