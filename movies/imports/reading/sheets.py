"""A header and the rows under it, as text: what a CSV file and a workbook have in common."""

from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from movies.imports.reading import cells, headers
from movies.imports.reading.formats import Format
from movies.imports.reading.history import UnreadableError
from movies.imports.reasons import Reason


class Record(NamedTuple):
    line: int
    cells: list[str] | None  # None if its quotation marks don't pair up

    def cell(self, index: int) -> str:
        return cells.restore(self.cells[index]) if self.cells and index < len(self.cells) else ""


@dataclass(slots=True)
class Sheet:
    file: str
    format: Format
    header: list[str]
    records: list[Record]
    name: str = ""  # in its workbook

    @property
    def names(self) -> list[str]:
        """The header as it is compared with the names of columns that we know."""
        return headers.column_names(self.header)

    @property
    def labels(self) -> list[str]:
        """What to call each column. One with no name, or a repeated one, has its number: "#3"."""
        names = self.names
        repeats = Counter(names)
        return [
            label if name and repeats[name] == 1 else f"{label} #{number}".strip()
            for number, (name, cell) in enumerate(zip(names, self.header, strict=False), 1)
            for label in [cells.one_line(cell.lstrip("\ufeff"))[:100]]
        ]

    def index_of(self, label: str) -> int | None:
        (wanted,), known = headers.column_names([label[:100]]), headers.column_names(self.labels)
        return known.index(wanted) if wanted in known else None

    def values(self, index: int, count: int = 500) -> list[str]:
        """The cells of a column that say something, from enough rows to judge it by."""
        column = (record.cell(index) for record in self.records[:count])
        return [cell for cell in column if cells.keyword(cell)]


def make_sheets(file: str, form: Format, records: list[Record], name: str = "") -> list[Sheet]:
    """The first record is the header. Only a Letterboxd list gives two sheets."""
    (line, header), *body = records
    if header is None:
        raise UnreadableError(Reason.HEADER_QUOTES.about(line=line))
    if following := form.followed_by:
        for index, (_, record) in enumerate(body[: headers.WITHIN_LINES]):
            if record and headers.fits(following, headers.column_names(record)):
                first = Sheet(file, form, header, body[:index], name)
                return [first, *make_sheets(file, following, body[index:], name)]
    return [Sheet(file, form, header, body, name)]
