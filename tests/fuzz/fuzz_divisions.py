"""Fuzz the resolver or the reader of division files: python tests/fuzz/fuzz_divisions.py resolver -max_total_time=60

The first argument is `resolver`, `reader` or `rows`. The last applies random rows to the table, a few in a second.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spacy_zh_address"]):
    from spacy_zh_address.divisions.corrections import read_rows
    from spacy_zh_address.divisions.resolver import Resolver
    from spacy_zh_address.elements import LABELS, Element

CELLS = "浙江省 杭州市 宁波市 余杭区 临平区 朝阳区 江干区 南苑街道 东莞市 北京市 甲区 乙区 丙街道 330110 330199"
OTHERS = "杭州 余抗区 朝阳 吉林 承德 香港 九龙 城关镇 市辖区 中国 苏州 盛泽 高新区 开发区 东路 自治县 万丰社区 地址"
NAMES = CELLS.split()
WORDS = [*NAMES, *OTHERS.split(), *"省市区县镇乡街族村站()：, \n\0\ud800😀İ１"]
FILE_PARTS = [part.encode() for part in (*NAMES, "parent", "name", "code", "replaces", "上级", *',;\t"\r\n#\0\ufeff')]
PATH = Path(tempfile.mkdtemp()) / "divisions.csv"
RESOLVER = Resolver()


def check_resolver(data):
    provider = atheris.FuzzedDataProvider(data)
    scope = RESOLVER.scope(provider.PickValueInList([None, None, "杭州市", "北京市", "余杭区"]))
    text, elements = "", []
    while provider.remaining_bytes():
        word = "".join(provider.PickValueInList(WORDS) for _ in range(provider.ConsumeIntInRange(1, 3)))
        if label := provider.PickValueInList([None, *LABELS[:5], *LABELS[:5], *LABELS]):
            elements.append(Element(label, len(text), len(text) + len(word), word, 1.0))
        text += word
    found = RESOLVER.resolve(text, elements, scope)
    assert bool(found.candidates) == (found.status in ("ambiguous", "conflict")), elements
    assert len(found.evidence) == sum(map(bool, found[:4])), elements
    assert all(e.start is None or 0 <= e.start < e.end <= len(text) for e in found.evidence), elements
    assert all(text[element.start : element.end] == element.text != "" for element in found.below), elements
    characters = iter(text)
    assert all(character in characters for character in found.rest), elements
    try:
        RESOLVER.area(text)
    except ValueError as error:
        assert "No division" in str(error) or "ambiguous" in str(error), text


def check_reader(data):
    PATH.write_bytes(b"".join(FILE_PARTS[byte % len(FILE_PARTS)] if byte < 224 else bytes([byte]) for byte in data))
    try:
        assert all(len(row) == 5 for row in read_rows(PATH))
    except ValueError as error:
        assert PATH.name in str(error), data


def check_rows(data):
    provider = atheris.FuzzedDataProvider(data)
    columns = {"parent": NAMES[:5], "name": NAMES[:-2], "code": ["", "", "330199"], "replaces": ["", *NAMES]}
    rows = [
        {column: provider.PickValueInList(cells) for column, cells in columns.items()} for _ in range(len(data) % 4)
    ]
    try:
        resolver = Resolver(rows=rows)
    except ValueError as error:
        assert str(error).startswith("Row "), rows
        return
    for name in NAMES:
        resolver.resolve(name, [Element("district", 0, len(name), name, 1.0)])


if __name__ == "__main__":
    target = {"resolver": check_resolver, "reader": check_reader, "rows": check_rows}[sys.argv.pop(1)]
    atheris.Setup(sys.argv, target)
    atheris.Fuzz()
