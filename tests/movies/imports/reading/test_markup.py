import pytest

from movies.imports.reading import markup
from movies.imports.reading.history import BadRowError


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("One.\n\n<i>Two</i>\nthree", "One.\n\n*Two*\nthree"),
        ('<a href="https://example.org">x</a>', "[x](https://example.org)"),
        ("<blockquote>Said</blockquote>Then", "> Said\n\nThen"),
        ("I <3 <b>it</b> &amp; <sigh>", "I <3 **it** & <sigh>"),
        ("<i>One.\n\n<b>Two.\n\nThree.</b></i>", "*One.*\n\n***Two.***\n\n***Three.***"),
        ("f**k", r"f\*\*k"),
    ],
)
def test_html_becomes_markdown(html, markdown):
    assert markup.markdown(html) == markdown


@pytest.mark.parametrize("html", ["<b>" * 1_500, "<b>" * 5_000, '<ol start="²"><li>'], ids=len)
def test_endless_or_damaged_html_costs_only_its_row(html):
    with pytest.raises(BadRowError):
        markup.markdown(html + "x")


def test_an_endless_entity_stays_text():
    text = f"&#{'9' * 5_000};"
    assert markup.markdown(text) == text
