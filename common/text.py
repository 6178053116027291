"""Members' text: what it may hold, and how its Markdown becomes safe HTML."""

import html
import re
from functools import lru_cache

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

# PostgreSQL cannot store NUL, and XML (RDF, Atom) cannot carry the rest.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# No images, which would call outside hosts, and no headings, which would upset a page's outline.
_markdown = (
    MarkdownIt("commonmark", {"html": False, "breaks": True})
    .enable("strikethrough")
    .disable(["image", "heading", "lheading"])
)
_cleaner = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"},
    url_schemes={"http", "https"},
    link_rel="nofollow ugc noopener noreferrer",
)


def without_control_characters(text: str) -> str:
    """For text from files and services, where nobody is present to correct it."""
    return CONTROL_CHARACTERS.sub("", text)


@lru_cache(maxsize=2048)
def render_markdown(text: str) -> SafeString:
    return SafeString(_cleaner.clean(_markdown.render(text)))


def plain_text(markdown: str) -> str:
    """The words alone, on one line, for a summary."""
    return " ".join(html.unescape(nh3.clean(render_markdown(markdown), tags=set())).split())
