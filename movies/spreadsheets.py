"""Writing CSV that is safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Iterable
from datetime import datetime

from movies.imports.reading.cells import defuse


def write_csv(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles accents


def _cell(value: object) -> object:
    match value:
        case str():
            return defuse(value)
        case bool():
            return "Yes" if value else ""
        case datetime():
            return value.isoformat()
        case float() if value.is_integer():
            return int(value)
        case _:
            return value
