"""A sheet once it is known which column is which: rows whose cells go by the name of a field."""

from dataclasses import dataclass, field
from pathlib import PurePosixPath

from movies.imports.reading import columns, headers
from movies.imports.reading.formats import Format
from movies.imports.reading.history import Kind
from movies.imports.reading.sheets import Record, Sheet
from movies.imports.reasons import Reason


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
    labels: list[str] = field(default_factory=list)
    columns: dict[str, int] = field(default_factory=dict)
    unread_columns: list[str] = field(default_factory=list)
    stated_scale: int | None = None  # as in a column named "Rating (out of 10)"
    is_a_clubs: bool = False  # its ratings are one member's among several


def make_table(
    sheet: Sheet, answers: dict[str, str], told: Kind | None = None, *, alone: bool = True
) -> Table:
    """Takes what `columns.find_columns` takes, and raises its questions."""
    found = columns.find_columns(sheet, answers, told, alone=alone)
    names = sheet.names
    table = Table(sheet.file, sheet.format, labels=sheet.labels, columns=found)
    if sheet.name and not alone:
        table.file = str(PurePosixPath(sheet.file, sheet.name))
    if sheet.format.loose:
        unread = (i for i, name in enumerate(names) if name and i not in found.values())
        table.unread_columns = [table.labels[index] for index in unread]
    if "score" in found:
        table.stated_scale = headers.stated_scale(names[found["score"]])
        table.is_a_clubs = sheet.format.loose and columns.is_members_column(sheet, found["score"])
    width = max((index + 1 for index, name in enumerate(sheet.header) if name.strip()), default=0)
    width = max(width, max(found.values(), default=0) + 1)
    for record in sheet.records:
        filled = {what: cell for what, index in found.items() if (cell := record.cell(index))}
        # A workbook's cells can't slip into another column.
        fault = "" if sheet.name else _fault(record, width, len(sheet.header), found.get("score"))
        table.rows.append(Row(record.line, filled, fault))
    return table


def _fault(record: Record, width: int, header_cells: int, score: int | None) -> str:
    cells = record.cells
    if cells is None:
        return Reason.ROW_QUOTES
    is_split = len(cells) > header_cells and _has_bare_comma(cells, score)
    if len(cells) < width or "".join(cells[width:]).strip() or is_split:
        return Reason.ROW_WIDTH.about(header=width, row=len(cells))
    return ""


def _has_bare_comma(cells: list[str], score: int | None) -> bool:
    """A decimal comma without quotation marks pushes its 5 into the next column."""
    return score is not None and cells[score].isdigit() and cells[score + 1] == "5"
