"""Which line is a table's header, which format it is of, and which of its columns we know."""

import re
from functools import cache
from itertools import permutations
from typing import NamedTuple

from movies.imports.reading import cells
from movies.imports.reading.formats import FORMATS, SPREADSHEET, UNTITLED_SHEET, Format
from movies.imports.reading.history import UnknownFormatError
from movies.imports.reasons import Reason

WITHIN_LINES = 30
MAX_COLUMNS = 200
# As in "Rating (out of 10)" and "Date (dd/mm/yyyy)". Other remarks change what a column is:
# "Rating (IMDb)" is not the member's, and "Year (watched)" is not the film's.
IDLE_WORDS = re.compile(r"\b(?:\d+|out|of|to|the|optional|dd?|mm?|yy|yyyy|mins?)\b|\W")
STATED_SCALE = re.compile(r"(?:/|out of|[015] ?(?:-|–|to)) ?(4|5|10|20|100)\b")


class Line(NamedTuple):
    """A line that may be the header."""

    start: int  # the number of lines above it
    names: list[str]
    separator: str = ","


def column_names(record: list[str]) -> list[str]:
    return [cells.keyword(name.replace("_", " ").lstrip("\ufeff")) for name in record[:MAX_COLUMNS]]


def fits(form: Format, names: list[str]) -> bool:
    if form.has_no_other_columns and sum(map(bool, names)) != len(form.signature):
        return False
    return all(any(name in names for name in either.split("|")) for either in form.signature)


def find_header(lines: list[Line], title: str = "") -> tuple[Format, Line]:
    """`title` is the column of titles, if the member has named it."""
    for line in lines:
        form = next((form for form in FORMATS if fits(form, line.names)), None)
        if form and not (form.has_no_other_columns and _widest(lines) > _width(line)):
            return form, line
    # A title row may hold a word or two that we know, but the header holds more.
    titled = [line for line in lines if _has_titles(line, column_names([title])[0], lines)]
    if titled:
        return SPREADSHEET, max(titled, key=_likelihood)
    worded = [line for line in lines if _width(line) >= max(2, _widest(lines) - 1)][:1]
    if worded and not any(re.fullmatch(r"[\d\W]+", name) for name in worded[0].names):
        return UNTITLED_SHEET, worded[0]
    raise UnknownFormatError(Reason.NO_HEADER)


def known_columns(form: Format, names: list[str]) -> dict[str, list[int]]:
    """For each field, the columns that have the best of its names."""
    names = [IDLE_WORDS.sub("", name) if form.loose else name.replace(" ", "") for name in names]
    found = {}
    for what, either in form.columns.items():
        for spellings in _spellings(either, form.loose):
            if not spellings.isdisjoint(names):
                found[what] = [index for index, each in enumerate(names) if each in spellings]
                break
    return found


def stated_scale(name: str) -> int | None:
    found = STATED_SCALE.search(name)
    return int(found[1]) if found else None


@cache
def _spellings(either: str, loose: bool) -> list[set[str]]:
    # People write "Date watched", "WatchedDate" and "Date (watched)" alike.
    return [
        set(map("".join, permutations(name.split()))) if loose else {name.replace(" ", "")}
        for name in either.split("|")
    ]


def _has_titles(line: Line, title: str, lines: list[Line]) -> bool:
    """One known word is enough only in the first line that is about as wide as the table."""
    found = known_columns(SPREADSHEET, line.names)
    if title and title in line.names:
        return True
    if "title" not in found and "original_title" not in found:
        return False
    if len(found) > 1 or (line.start == 0 and len(line.names) == 1):
        return True
    return _width(line) > 1 and not any(
        other.start < line.start and _width(other) >= _width(line) for other in lines
    )


def _likelihood(line: Line) -> tuple[int, int]:
    return len(known_columns(SPREADSHEET, line.names)), _width(line)


def _width(line: Line) -> int:
    return sum(map(bool, line.names))


def _widest(lines: list[Line]) -> int:
    return max(map(_width, lines), default=0)
