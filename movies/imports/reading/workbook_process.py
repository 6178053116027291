"""A program that reads a workbook from standard input and prints its visible sheets as JSON.

The library makes room for every cell between a sheet's corners, and aborts its process when it
can't. So it runs here, apart from the site, with capped memory. Nothing of the site is imported.
"""

import io
import json
import resource
import sys
from contextlib import suppress
from datetime import date

from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

DAMAGED = 3


def main(memory: int, characters: int) -> int:
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS can't cap it
        resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        sheets = {
            sheet.name: _rows(workbook, sheet.name)
            for sheet in workbook.sheets_metadata
            if (sheet.typ, sheet.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible)
        }
    except CalamineError:
        return DAMAGED
    # One stored text can fill any number of cells, so the file's size does not bound this.
    document = json.dumps(sheets, ensure_ascii=False, separators=(",", ":"))
    if len(document) > characters:
        return 1
    sys.stdout.buffer.write(document.encode())
    return 0


def _rows(workbook: CalamineWorkbook, name: str) -> list[tuple[int, list[str]]]:
    rows = workbook.get_sheet_by_name(name).to_python(skip_empty_area=False)
    return [
        (number, [_text(cell) for cell in row])
        for number, row in enumerate(rows, 1)
        if any(cell != "" for cell in row)
    ]


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, date) else str(cell).replace("\r\n", "\n")


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
