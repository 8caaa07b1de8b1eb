"""Runs every Python example in the README and the docs."""

import re
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
BLOCK = re.compile(r"^( *)```python\n(.*?)^\1```", re.MULTILINE | re.DOTALL)
# A block that names one of these needs that module, and runs only with the slow tests.
HEAVY = {"pyspark": re.compile("spark"), "torch": re.compile("torch|transformer")}


def examples():
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = page.read_text(encoding="utf-8")
        # The blank lines before a block make a traceback's line numbers those of the page.
        blocks = ["\n" * text.count("\n", 0, m.start(2)) + textwrap.dedent(m[2]) for m in BLOCK.finditer(text)]
        modules = [module for module, pattern in HEAVY.items() if any(map(pattern.search, blocks))]
        light = [block for block in blocks if not any(pattern.search(block) for pattern in HEAVY.values())]
        if light:
            yield pytest.param(page, light, [], id=page.name)
        if modules:
            yield pytest.param(page, blocks, modules, id=f"{page.name}-whole", marks=pytest.mark.slow)


@pytest.mark.parametrize(("page", "blocks", "modules"), list(examples()))
def test_examples_run(page, blocks, modules, tmp_path, monkeypatch):
    for module in modules:
        pytest.importorskip(module)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    namespace = {"__name__": "__main__"}
    for block in blocks:
        exec(compile(block, str(page), "exec"), namespace)
