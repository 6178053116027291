"""Which line is a table's header, which format it is of, and where its columns are."""

import csv
import re
from itertools import permutations

from movies.imports.reading import cells
from movies.imports.reading.formats import FORMATS, SPREADSHEET, Format
from movies.imports.reading.history import UnknownFormatError, UnreadableError

SEPARATORS = ",;\t|"
WITHIN_LINES = 30
MAX_COLUMNS = 200
# As in "Rating (out of 10)" and "Date (dd/mm/yyyy)". Other remarks change what a column is:
# "Rating (IMDb)" is not the member's, and "Year (watched)" is not the film's.
IDLE_WORDS = re.compile(r"\b(?:\d+|out|of|to|the|optional|dd?|mm?|yy|yyyy)\b|\W")
STATED_SCALE = re.compile(r"(?:/|out of|[015] ?(?:-|–|to)) ?(4|5|10|20|100)\b")


def column_names(record: list[str]) -> list[str]:
    return [cells.keyword(name.replace("_", " ").lstrip("\ufeff")) for name in record[:MAX_COLUMNS]]


def fits(form: Format, names: list[str]) -> bool:
    return all(any(name in names for name in either.split("|")) for either in form.signature)


def find_header(text: str) -> tuple[Format, str, int]:
    """The format, the separator, and the number of lines above the header."""
    lines = text.split("\n", WITHIN_LINES)[:WITHIN_LINES]
    if lines[0].count("\0") > 1:
        raise UnknownFormatError("This is not a text file. Save it as CSV in UTF-8.")
    headers = [
        (names, separator, start)
        for start, line in enumerate(lines)
        if len(line) < 10_000
        for separator in SEPARATORS
        if (names := _split(line, separator))
    ]
    for names, separator, start in headers:
        if form := next((form for form in FORMATS if fits(form, names)), None):
            return form, separator, start
    # A title row may hold a word or two that we know, but the header holds more.
    best = max(headers, key=_known_columns, default=None)
    if best and _known_columns(best):
        return SPREADSHEET, best[1], best[2]
    raise UnknownFormatError(
        "No header was found that we know. A spreadsheet needs a row of column names "
        "such as Title, Year and Rating."
    )


def positions(form: Format, names: list[str]) -> dict[str, int]:
    found = _columns(form, names)
    for first, *others in found.values():
        if others:
            raise UnreadableError(
                f"Two columns, “{names[first]}” and “{names[others[0]]}”, seem to hold the same "
                "thing. Remove or rename one."
            )
    return {what: first for what, (first,) in found.items()}


def stated_scale(name: str) -> int | None:
    found = STATED_SCALE.search(name)
    return int(found[1]) if found else None


def _split(line: str, separator: str) -> list[str]:
    """No names if the line has another separator."""
    names = column_names(next(csv.reader([line], delimiter=separator, skipinitialspace=True)))
    return [] if len(names) == 1 and any(other in names[0] for other in SEPARATORS) else names


def _known_columns(header: tuple[list[str], str, int]) -> int:
    """Zero without a title. Nor is a title enough, unless it is all of the file's first line."""
    names, _, start = header
    found = _columns(SPREADSHEET, names)
    is_enough = len(found) > 1 or (len(names), start) == (1, 0)
    return len(found) if "title" in found and is_enough else 0


def _columns(form: Format, names: list[str]) -> dict[str, list[int]]:
    if form.loose:
        names = [IDLE_WORDS.sub("", name) for name in names]
    found = {}
    for what, either in form.columns.items():
        for name in either.split("|"):
            # People write "Date watched", "WatchedDate" and "Date (watched)" alike.
            spellings = set(map("".join, permutations(name.split()))) if form.loose else {name}
            if indexes := [index for index, each in enumerate(names) if each in spellings]:
                found[what] = indexes
                break
    return found
