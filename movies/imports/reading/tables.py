"""The one reader of CSV."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

from movies.imports.reading import cells, headers, limits
from movies.imports.reading.formats import Format
from movies.imports.reading.history import OverLimitError, UnreadableError

ESCAPED_QUOTE = "\ufdd0"  # a non-character, standing in for \" while the csv module reads


@dataclass(slots=True)
class Row:
    line: int
    cells: dict[str, str]
    fault: str = ""

    def __getitem__(self, name: str) -> str:
        return self.cells.get(name, "")


@dataclass(slots=True)
class Table:
    file: str
    format: Format
    rows: list[Row] = field(default_factory=list)
    unread_columns: list[str] = field(default_factory=list)
    stated_scale: int | None = None  # as in a column named "Rating (out of 10)"


def check_rows(count: int) -> None:
    if count > limits.ROWS:
        raise OverLimitError(f"There are more than the limit of {limits.ROWS:,} rows.")


def read_tables(file: str, text: str) -> list[Table]:
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    separators = max(map(text.count, headers.SEPARATORS))
    if text.count("\n") > limits.LINES or separators > limits.SEPARATORS:
        raise OverLimitError(f"{file} has more than the limit of lines or cells.")
    form, separator, start = headers.find_header(text)
    tables = _read(file, text, form, separator, start)
    if form.loose and '\\"' in text:
        # Letterboxd asks for \" where CSV has "", and tools write either.
        escaped = re.sub(r'(?<!\\)(\\+)"', _unescape, text)
        tables = min(tables, _read(file, escaped, form, separator, start), key=_faults)
    return tables


def _unescape(found: re.Match[str]) -> str:
    pairs, odd = divmod(len(found[1]), 2)
    return "\\" * pairs + (ESCAPED_QUOTE if odd else '"')


def _faults(tables: list[Table]) -> int:
    return sum(bool(row.fault) for table in tables for row in table.rows)


def _records(text: str, separator: str, start: int) -> Iterator[tuple[int, list[str] | None]]:
    """Each record with its first line, or None for a line whose quotes don't pair up."""
    lines = text.split("\n")
    rereads_left = 10 * len(text) + limits.MEGABYTE
    while start < len(lines):
        first = start
        rest = (lines[index] + "\n" for index in range(first, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for record in reader:
                if "".join(record).strip():
                    yield start + 1, record
                start = first + reader.line_num
        except csv.Error:
            # An open quote swallows the rows below it, so go back for them.
            rereads_left -= sum(map(len, lines[start : first + reader.line_num]))
            if rereads_left < 0:
                raise UnreadableError("Too many quotation marks don't pair up.") from None
            yield start + 1, None
            start += 1


def _read(file: str, text: str, form: Format, separator: str, start: int) -> list[Table]:
    records = list(islice(_records(text, separator, start), limits.ROWS + 2))
    check_rows(len(records) - 1)
    if following := form.followed_by:
        for index, (_, record) in enumerate(records[: headers.WITHIN_LINES]):
            if index and record and headers.fits(following, headers.column_names(record)):
                return [
                    _table(file, form, records[:index]),
                    _table(file, following, records[index:]),
                ]
    return [_table(file, form, records)]


def _table(file: str, form: Format, records: list[tuple[int, list[str] | None]]) -> Table:
    (line, header), *body = records
    if header is None:
        raise UnreadableError(f"The quotation marks in the header on line {line} don't pair up.")
    names = headers.column_names(header)
    positions = headers.positions(form, names)
    width = max((index + 1 for index, name in enumerate(header) if name.strip()), default=0)
    table = Table(file, form)
    if form.loose:
        unread = (index for index, name in enumerate(names) if name)
        table.unread_columns = [
            cells.one_line(header[i]) for i in unread if i not in positions.values()
        ]
    if "score" in positions:
        table.stated_scale = headers.stated_scale(names[positions["score"]])
    for line, record in body:
        if record is None:
            table.rows.append(Row(line, {}, "Its quotation marks don't pair up."))
            continue
        row = Row(line, {})
        for what, index in positions.items():
            if index < len(record) and record[index]:
                cell = record[index].replace(ESCAPED_QUOTE, '"') if form.loose else record[index]
                row.cells[what] = cells.restore(cell)
        is_split = len(record) > len(header) and _has_bare_comma(record, positions.get("score"))
        if len(record) < width or "".join(record[width:]).strip() or is_split:
            row.fault = f"The header has {width} cells and this row has {len(record)}."
        table.rows.append(row)
    return table


def _has_bare_comma(record: list[str], score: int | None) -> bool:
    """A decimal comma without quotation marks pushes its 5 into the next column."""
    return score is not None and record[score].isdigit() and record[score + 1] == "5"
