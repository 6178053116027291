"""A Letterboxd member's RSS feed, flattened into the same table as every other format."""

import re
from email.utils import parsedate_to_datetime
from typing import TYPE_CHECKING

from movies.imports.reading.formats import OPINIONS, Format
from movies.imports.reading.history import Kind, UnreadableError
from movies.imports.reading.limits import Budget
from movies.imports.reading.tables import Row, Table
from movies.imports.reasons import Reason

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

FEED = Format("Letterboxd feed", gives=OPINIONS, otherwise=Kind.SEEN, scales=(5,), html=True)
NAMESPACES = {"letterboxd": "https://letterboxd.com", "tmdb": "https://themoviedb.org"}
ELEMENTS = {
    "title": "letterboxd:filmTitle",
    "year": "letterboxd:filmYear",
    "watched": "letterboxd:watchedDate",
    "rewatch": "letterboxd:rewatch",
    "score": "letterboxd:memberRating",
    "tmdb": "tmdb:movieId",
}
# Adding a review to an entry may change the word, so only the number names the entry.
GUID = re.compile(r"letterboxd-(watch|review|list)-(\d{1,20})")
POSTER = re.compile(r"\A\s*<p>\s*<img [^<>]*>\s*</p>")
SPOILER_WARNING = re.compile(r"\A\s*<p>(?:<\w+>)?This review may contain spoilers\.(?:</\w+>)?</p>")


def is_feed(text: str) -> bool:
    start = text[:2_000].lstrip()
    return start.startswith("<") and "<rss" in start


def read_table(file: str, text: str, budget: Budget) -> Table:
    """The oldest entry comes first. Lists are left out: the feed shows only ten films of each."""
    from defusedxml import DefusedXmlException, ElementTree  # Most sites never read a feed.

    budget.spend(lines=text.count("<"))
    try:
        items = ElementTree.fromstring(text.lstrip(), forbid_dtd=True).findall("channel/item")
    except (ElementTree.ParseError, DefusedXmlException) as error:
        raise UnreadableError(Reason.NOT_A_FEED) from error
    budget.spend(rows=len(items))
    rows: dict[str, Row] = {}
    for line, item in enumerate(items, 1):
        if not (guid := GUID.fullmatch(item.findtext("guid", "").strip())):
            continue
        if guid[1] != "list":
            rows.setdefault(guid[2], _row(line, item, guid[2], has_review=guid[1] == "review"))
    if items and not rows and "letterboxd-list-" not in text:
        raise UnreadableError(Reason.NOT_A_FEED)
    return Table(file, FEED, list(reversed(rows.values())))


def _row(line: int, item: "Element", number: str, *, has_review: bool) -> Row:
    cells = {what: item.findtext(name, "", NAMESPACES).strip() for what, name in ELEMENTS.items()}
    cells |= {"link": number, "when": _posted(item.findtext("pubDate", ""))}
    if item.find("tmdb:tvId", NAMESPACES) is not None:
        cells["type"] = "tv"
    if has_review:  # Otherwise the description is a sentence of Letterboxd's own.
        text, warnings = SPOILER_WARNING.subn("", POSTER.sub("", item.findtext("description", "")))
        cells["text"] = text.strip()
        if warnings or item.findtext("title", "").strip().endswith("(contains spoilers)"):
            cells["spoiler"] = "yes"
    return Row(line, cells)


def _posted(text: str) -> str:
    try:
        return parsedate_to_datetime(text).isoformat()
    except (ValueError, OverflowError):
        return ""
