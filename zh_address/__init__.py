"""The trained pipeline that `spacy.load("zh_address")` finds."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

from spacy_zh_address.collector import collector_paused

if TYPE_CHECKING:
    from spacy.language import Language

PIPELINE = Path(__file__).parent / "pipeline"


@collector_paused()
def load(**overrides: Any) -> "Language":
    from spacy.util import load_model_from_path

    meta = json.loads((Path(__file__).parent / "meta.json").read_text(encoding="utf-8"))
    return load_model_from_path(PIPELINE, meta=meta, **overrides)
