"""Rebuild the table that folds width, case, traditional and look-alike characters, one for one.

Needs `pip install opencc-python-reimplemented==0.1.7`. Models are trained on folded text: retrain after a change.
"""

import unicodedata
from importlib.resources import files

from spacy_zh_address.normalize import FOLDS_PATH, TABLE_SIZE

# Text copied from a PDF holds radicals that NFKC leaves alone; the rest are slips of the keyboard or of OCR.
LOOK_ALIKES = (
    "⺁厂 ⺠民 ⻁虎 ⻄西 ⻅见 ⻆角 ⻉贝 ⻋车 ⻑长 ⻓长 ⻔门 ⻘青 ⻙韦 ⻚页 ⻛风 ⻜飞 ⻝食 ⻢马 ⻣骨 ⻤鬼 "
    "⻥鱼 ⻦鸟 ⻧卤 ⻨麦 "
    "⻩黄 ⻬齐 ⻮齿 ⻰龙 ⻳龟 囗口 戸户 戶户 衞卫 裡里 峯峰 綫线 —- –- ―- ‐- ‑- −- ─- ・· •· ‧· 【[ 】] 〔[ 〕] ○〇"
)


def is_simplified(character: str) -> bool:
    return bool(character.encode("gb2312", "ignore"))


def build_folds() -> dict[str, str]:
    source = files("opencc").joinpath("dictionary/TSCharacters.txt").read_text(encoding="utf-8")
    rows = (line.split() for line in source.splitlines())
    # 乾 in 乾县 is a simplified character in its own right.
    simpler = {row[0]: row[1] for row in rows if not is_simplified(row[0]) or row[0] in "後"}
    simpler.update((pair[0], pair[1]) for pair in LOOK_ALIKES.split())
    folds = {}
    for character in map(chr, range(TABLE_SIZE)):
        category = unicodedata.category(character)
        folded = unicodedata.normalize("NFKC", character).lower()
        if character in "\n\r\x85\u2028\u2029":
            folded = "\n"
        elif category in ("Cc", "Cf", "Zs"):
            folded = " "
        elif category == "Nd":
            folded = str(unicodedata.digit(character))
        elif len(folded) != 1 or category == "No":  # ① and ² number a list or a unit, never a door
            folded = character
        folds[character] = simpler.get(folded, folded)
    for character, folded in folds.items():  # follow chains, so that folding twice changes nothing
        folds[character] = folds.get(folded, folded)
    return {character: folded for character, folded in folds.items() if character != folded}


if __name__ == "__main__":
    lines = (f"{ord(character):x} {ord(folded):x}\n" for character, folded in build_folds().items())
    FOLDS_PATH.write_text("".join(lines), encoding="ascii")
