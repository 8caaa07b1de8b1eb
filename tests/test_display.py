from html.parser import HTMLParser

from spacy_zh_address import Element, Parser, render
from spacy_zh_address.display import COLORS
from spacy_zh_address.elements import LABELS


def test_every_label_has_a_colour():
    assert set(COLORS) == set(LABELS)


def test_a_notebook_gets_elements_and_candidates():
    markup = render(["浙江省杭州市", "朝阳区"])._repr_html_()
    assert markup.count("<figure") == 2
    assert all(part in markup for part in (">prov<", COLORS["prov"], "330100", "ambiguous", "110105", "220104"))


def test_texts_and_labels_stay_text():
    class Halves:
        def tag(self, texts):
            return [[Element("<i>", 0, 20, text[:20], 1.0)] for text in texts]

    tags, reader = set(), HTMLParser()
    reader.handle_starttag = lambda tag, _: tags.add(tag)
    markup = render(Parser(Halves()).parse("<script>{x}</script><img src=x>\ud800"))
    reader.feed(markup.encode().decode())
    assert tags == {"figure", "div", "mark", "b", "figcaption"}
    assert "&lt;script&gt;{x}" in markup
