"""A review in the HTML that Letterboxd takes, which has no paragraphs, lists or code."""

import html
import re
from html.parser import HTMLParser

from common.text import render_markdown

KEPT = ("a", "blockquote", "em", "strong")
BLOCKS = ("p", "pre", "ul", "ol")


def letterboxd_html(markdown: str) -> str:
    if not markdown:
        return ""
    writer = _Writer()
    writer.feed(render_markdown(markdown))
    writer.close()
    text = re.sub(r"\n*(</?blockquote>)\n*", r"\1", "".join(writer.parts)).strip("\n")
    return re.sub(r"\n{3,}", "\n\n", text).replace("\n", "<br>")


class _Writer(HTMLParser):
    """Gathers the kept tags and the text, with a line end for each break."""

    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []
        self.numbers: list[int | None] = []  # of the next item in each open list
        self.in_code_block = False

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        values = dict(attrs)
        self.in_code_block |= tag == "pre"
        if tag == "a":
            self.parts.append(f'<a href="{html.escape(values.get("href") or "")}">')
        elif tag in KEPT:
            self.parts.append(f"<{tag}>")
        elif tag in ("ul", "ol"):
            self.numbers.append(int(values.get("start") or 1) if tag == "ol" else None)
        elif tag == "li":
            self._start_item()
        elif tag in ("br", "hr"):
            self.parts.append("\n" if tag == "br" else "—\n\n")

    def _start_item(self) -> None:
        number = self.numbers[-1]
        if self.parts and not self.parts[-1].endswith("\n"):
            self.parts.append("\n")
        self.parts.append("• " if number is None else f"{number}. ")
        self.numbers[-1] = None if number is None else number + 1

    def handle_endtag(self, tag: str) -> None:
        self.in_code_block &= tag != "pre"
        if tag in ("ul", "ol"):
            self.numbers.pop()
        if tag in KEPT:
            self.parts.append(f"</{tag}>")
        elif tag in BLOCKS:
            self.parts.append("\n\n")

    def handle_data(self, data: str) -> None:
        # Elsewhere, a line end is only the HTML's layout.
        if text := data if self.in_code_block else data.replace("\n", ""):
            self.parts.append(html.escape(text, quote=False))
