"""Workbooks: .xlsx, .ods and .xls."""

import json
import subprocess
import sys

from movies.imports.reading import headers, workbook_process
from movies.imports.reading.cells import one_line
from movies.imports.reading.history import OverLimitError, UnknownFormatError, UnreadableError
from movies.imports.reading.limits import MEGABYTE, Budget, Limits
from movies.imports.reading.sheets import Record, Sheet, make_sheets
from movies.imports.reasons import Reason


def read_workbook(file: str, data: bytes, budget: Budget, title: str = "") -> list[Sheet]:
    """The sheets that have a header. `title` is the column of titles, if the member named it."""
    sheets = []
    for name, rows in _cells(data, budget.limits).items():
        budget.spend(rows=max(len(rows) - 1, 0), cells=sum(len(cells) for _, cells in rows))
        top = enumerate(rows[: headers.WITHIN_LINES])
        lines = [headers.Line(index, headers.column_names(cells)) for index, (_, cells) in top]
        try:
            form, header = headers.find_header(lines, title)
        except UnknownFormatError:
            continue
        records = [Record(number, cells) for number, cells in rows[header.start :]]
        sheets += make_sheets(file, form, records, name=one_line(name) or "?")
    if not sheets:
        raise UnknownFormatError(Reason.NO_HEADER)
    return sheets


def _cells(data: bytes, allowed: Limits) -> dict[str, list[tuple[int, list[str]]]]:
    memory = 200 * MEGABYTE + 8 * allowed.unpacked_bytes
    seconds = 3 + allowed.unpacked_bytes / MEGABYTE
    program = [sys.executable, "-P", workbook_process.__file__]
    try:
        printed = subprocess.run(
            [*program, str(memory), str(allowed.file_bytes)],
            input=data,
            capture_output=True,
            timeout=seconds,
            check=True,
        ).stdout
    except subprocess.SubprocessError as error:
        is_damaged = getattr(error, "returncode", None) == workbook_process.DAMAGED
        refusal = UnreadableError if is_damaged else OverLimitError
        raise refusal(Reason.DAMAGED_WORKBOOK) from error
    sheets: dict[str, list[tuple[int, list[str]]]] = json.loads(printed)
    return sheets
