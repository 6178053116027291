"""Members' text: what it may hold, and how its Markdown becomes safe HTML."""

import html
import re

import nh3
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

from common.caching import TextCache

# PostgreSQL cannot store NUL, and XML (RDF, Atom) cannot carry the rest.
CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")

# One character of an address is at most four bytes, each written as three characters.
_LONGEST_ENCODING = 12
CACHE_BYTES = 16_000_000


def _parser(*without: str) -> MarkdownIt:
    """No images, which would call outside hosts, and no headings, which would upset an outline."""
    parser = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable("strikethrough")
    return parser.disable(["image", "heading", "lheading", *without])


_markdown, _markdown_without_references = _parser(), _parser("reference")
_cleaner = nh3.Cleaner(
    tags={"a", "blockquote", "br", "code", "em", "hr", "li", "ol", "p", "pre", "s", "strong", "ul"},
    url_schemes={"http", "https"},
    link_rel="nofollow ugc noopener noreferrer",
)


def without_control_characters(text: str) -> str:
    """For text from files and services, where nobody is present to correct it."""
    return CONTROL_CHARACTERS.sub("", text)


def render_markdown(text: str) -> SafeString:
    return _rendered(text)


def _render(text: str) -> SafeString:
    """A reference link repeats its address at every use. Past any real use, they stay as text."""
    tokens = _markdown.parse(text)
    spans = (span for token in tokens for span in token.children or ())
    in_links = sum(len(str(value)) for span in spans for value in span.attrs.values())
    if in_links > _LONGEST_ENCODING * len(text):
        tokens = _markdown_without_references.parse(text)
    return SafeString(_cleaner.clean(_markdown.renderer.render(tokens, _markdown.options, {})))


_rendered = TextCache(_render, CACHE_BYTES)


def plain_text(markdown: str) -> str:
    """The words alone, on one line, for a summary."""
    return " ".join(html.unescape(nh3.clean(render_markdown(markdown), tags=set())).split())
