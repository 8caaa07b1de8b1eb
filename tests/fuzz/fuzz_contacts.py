"""Fuzz the contact patterns, the grouping and the key: python tests/fuzz/fuzz_contacts.py -max_total_time=60

The elements are drawn at random and not from a model, so the rules meet mistakes that no tagger has made yet.
"""

import sys
from types import SimpleNamespace

import atheris

with atheris.instrument_imports(include=["spacy_zh_address"]):
    from spacy_zh_address.contacts.fields import check_contacts, read_contacts
    from spacy_zh_address.contacts.numbers import find_numbers
    from spacy_zh_address.elements import LABELS, Element
    from spacy_zh_address.grouping import is_address, split_addresses
    from spacy_zh_address.key import address_key

WORDS = [
    *"0123456789 \n\r\t-+*#,，。：()（）[]【】x·一二十百零号栋楼室路与和收转放王明\0\ud800😀İ١",
    *["13812345678", "138", "0571", "86", "310012", "330106199001011234", "****"],
    *["收货人", "寄件人", "电话", "地址", "备注", "邮编", "单号", "杭州市", "先生"],
]


def check(data):
    provider = atheris.FuzzedDataProvider(data)
    text, elements = "", []
    while provider.remaining_bytes():
        word = "".join(provider.PickValueInList(WORDS) for _ in range(provider.ConsumeIntInRange(1, 4)))
        if provider.ConsumeBool() and word == word.strip():
            label, confidence = provider.PickValueInList(list(LABELS)), provider.ConsumeIntInRange(0, 10) / 10
            elements.append(Element(label, len(text), len(text) + len(word), word, confidence))
        text += word

    checked = check_contacts(text, elements)
    for spans in (find_numbers(text), [element[1:3] for element in checked]):
        position = 0
        for start, end, *_ in spans:
            assert position <= start < end <= len(text), text
            position = end
    assert all(text[element.start : element.end] == element.text and element.value != "" for element in checked), text
    groups = split_addresses(text, checked)
    assert sorted((element for group in groups for element in group), key=lambda element: element.start) == checked
    for group in groups:
        assert isinstance(is_address(group), bool) and "" not in read_contacts(text, group), text
    below = [element for element in groups[0] if element.label in LABELS[3:17]]
    divisions = dict.fromkeys(["province", "city", "district", "town"])
    address_key(SimpleNamespace(text=text, elements=checked, below=below, **divisions))


if __name__ == "__main__":
    atheris.Setup(sys.argv, check)
    atheris.Fuzz()
