"""Template filters for members' text."""

from collections.abc import Iterable
from html import unescape
from typing import Any
from unicodedata import east_asian_width, normalize

from django import template
from django.utils.html import conditional_escape, strip_tags
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from common.languages import listed
from common.text import plain_text, render_markdown

LONGEST_WHOLE, OPENING_WIDTH = 900, 650  # in Latin characters

register = template.Library()
register.filter("markdown", render_markdown)
register.filter(plain_text)


@register.filter("listed", needs_autoescape=True)
def listed_safely(names: Iterable[Any], autoescape: bool = True) -> SafeString:
    return SafeString(listed(map(conditional_escape, names) if autoescape else names))


@register.filter
def opening(prose: SafeString) -> SafeString:
    """The start of long HTML, or nothing if it is short enough to show whole."""
    if len(prose) * (1 if prose.isascii() else 2) <= LONGEST_WHOLE:  # Saves parsing most.
        return SafeString()
    shown = normalize("NFC", unescape(strip_tags(prose)))
    # Not words: Japanese has no spaces, and its characters are twice as wide.
    width = len(shown) + sum(east_asian_width(each) in ("W", "F") for each in shown)
    if width <= LONGEST_WHOLE:
        return SafeString()
    return SafeString(Truncator(prose).chars(OPENING_WIDTH * len(shown) // width, html=True))
