"""The one reader of CSV."""

import csv
import re
from collections.abc import Iterator
from itertools import islice

from movies.imports.reading import headers
from movies.imports.reading.history import UnknownFormatError, UnreadableError
from movies.imports.reading.limits import MEGABYTE, Budget
from movies.imports.reading.sheets import Record, Sheet, make_sheets
from movies.imports.reasons import Reason

SEPARATORS = ",;\t|"
ESCAPED_QUOTE = "\ufdd0"  # a non-character, standing in for \" while the csv module reads
MARKUP = re.compile(r"\s*<(?:!doctype|html|table|\?xml|meta|head|body)\b", re.IGNORECASE)


def read_csv(file: str, text: str, budget: Budget, title: str = "") -> list[Sheet]:
    """`title` is the column of titles, if the member has named it."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    budget.spend(lines=text.count("\n"), cells=max(map(text.count, SEPARATORS)))
    if not text.strip():
        raise UnknownFormatError(Reason.EMPTY_FILE)
    if MARKUP.match(text):  # Some sites name a web page .xls, because Excel opens it.
        raise UnknownFormatError(Reason.SAVE_AS_CSV)
    form, header = headers.find_header(_top_lines(text), title)
    room = budget.limits.rows - budget.rows + 2
    records = list(islice(_records(text, header), room))
    if form.loose and '\\"' in text:
        # Letterboxd asks for \" where CSV has "", and tools write either.
        escaped = islice(_records(re.sub(r'(?<!\\)(\\+)"', _unescape, text), header), room)
        records = min(records, list(map(_with_quotes, escaped)), key=_faults)
    budget.spend(rows=len(records) - 1)
    return make_sheets(file, form, records)


def _top_lines(text: str) -> list[headers.Line]:
    """Each of the first lines, split by each separator that it may have."""
    lines = text.split("\n", headers.WITHIN_LINES)[: headers.WITHIN_LINES]
    if lines[0].count("\0") > 1:
        raise UnknownFormatError(Reason.NOT_TEXT)
    found = []
    for index, line in enumerate(lines):
        if line and len(line) < 10_000:
            for separator in [each for each in SEPARATORS if each in line] or ",":
                record = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
                found.append(headers.Line(index, headers.column_names(record), separator))
    return found


def _records(text: str, header: headers.Line) -> Iterator[Record]:
    lines, start = text.split("\n"), header.start
    rereads_left = 10 * len(text) + MEGABYTE
    while start < len(lines):
        first = start
        rest = (lines[index] + "\n" for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=header.separator, skipinitialspace=True, strict=True)
        try:
            for record in reader:
                if "".join(record).strip():
                    yield Record(start + 1, record)
                start = first + reader.line_num
        except csv.Error:
            # An open quote swallows the rows below it, so go back for them.
            rereads_left -= sum(map(len, lines[start : first + reader.line_num]))
            if rereads_left < 0:
                raise UnreadableError(Reason.TOO_MANY_QUOTES) from None
            yield Record(start + 1, None)
            start += 1


def _unescape(found: re.Match[str]) -> str:
    pairs, odd = divmod(len(found[1]), 2)
    return "\\" * pairs + (ESCAPED_QUOTE if odd else '"')


def _with_quotes(record: Record) -> Record:
    line, cells = record
    return Record(line, cells and [cell.replace(ESCAPED_QUOTE, '"') for cell in cells])


def _faults(records: list[Record]) -> int:
    width = len(records[0].cells or ())
    return sum(len(record.cells or ()) != width for record in records)
