import pytest

from common.caching import TextCache
from common.text import render_markdown

SWELLING = {
    "address": "[a]: https://example.org/" + "🎬" * 10_000 + "\n\n" + "[a]" * 3_300,
    "title": '[a]: https://example.org/ "' + "&" * 10_000 + '"\n\n' + "[a]" * 3_300,
    "short": "[a]: https://example.org/\n\n" + "[a]" * 1_000,
    "quotes": ">>>>>>>>>>>>>>>>>>>a\n\n" * 100,
    "lists": "- - - - - - - - a\n\n" * 100,
}


@pytest.mark.parametrize("name", SWELLING)
def test_html_stays_in_proportion_to_its_markdown(name):
    assert len(render_markdown(SWELLING[name])) < 40 * len(SWELLING[name])


def test_ordinary_reference_links_work():
    html = render_markdown("[One][a] and [two][a]\n\n[a]: https://example.org/jaws")
    assert html.count('href="https://example.org/jaws"') == 2


def test_the_cache_is_bounded_by_size_and_keeps_what_is_read():
    computed = []
    cached = TextCache(lambda text: computed.append(text) or text * 100, most_bytes=5_000)
    for number in range(100):
        assert cached("often") == "often" * 100
        cached(str(number))
        assert cached.bytes <= 5_000
    cached("0")
    assert (computed.count("often"), computed.count("0")) == (1, 2)
