"""Text as other sites keep it: a little HTML, and line breaks that count."""

import html
import re

from markdownify import markdownify

from movies.imports.reading import limits
from movies.imports.reading.cells import plain
from movies.imports.reading.history import BadRowError
from movies.imports.reasons import Reason

ENTITY = re.compile(r"&#?\w{2,8};")
EMPHASIS = re.compile(r"<(/?)(b|em|i|strong)>")
TAG = re.compile(
    r"(</?(?:a|b|blockquote|br|div|em|i|li|ol|p|span|strong|u|ul)"
    r"""(?:\s+[\w-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>)""",
    re.IGNORECASE,
)


def unescape(text: str) -> str:
    """Only whole entities, so that "Rock&roll" and "?a=1&copy=2" stay as they are."""
    return ENTITY.sub(lambda found: html.unescape(found[0]), text)


def markdown(cell: str) -> str:
    parts = TAG.split(plain(cell))
    if len(parts) > 2 * limits.HTML_TAGS:
        raise BadRowError(Reason.TOO_MUCH_HTML.about(limit=limits.HTML_TAGS))
    words = [unescape(part) for part in parts[::2]]
    if cell.count("*") > 1:  # they would pair up as emphasis
        words = [part.replace("*", r"\*") for part in words]
    if len(parts) == 1:
        return plain(words[0])
    parts[::2] = [html.escape(part).replace("\n", "<br>") for part in words]
    _reopen_emphasis(parts)
    try:
        text = markdownify("".join(parts), escape_asterisks=False, escape_underscores=False)
    except (RecursionError, ValueError) as error:
        raise BadRowError(Reason.DAMAGED_HTML) from error
    return plain(re.sub(r"\n{3,}", "\n\n", "\n".join(map(str.rstrip, text.split("\n")))))


def _reopen_emphasis(parts: list[str]) -> None:
    """Markdown's emphasis ends with its paragraph, so each paragraph gets its own."""
    opened: dict[str, None] = {}
    for index, part in enumerate(parts):
        if found := EMPHASIS.fullmatch(part.lower()):
            if found[1]:
                opened.pop(found[2], None)
            else:
                opened[found[2]] = None
        elif opened:
            closing = "".join(f"</{name}>" for name in reversed(opened))
            opening = "".join(f"<{name}>" for name in opened)
            parts[index] = re.sub(r"(<br>){2,}", rf"{closing}<br><br>{opening}", part)
