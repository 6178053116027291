"""Set well above a heavy user's 10,000 films, which come to 40,000 rows and 5 MB."""

from dataclasses import dataclass

from movies.imports.reading.history import OverLimitError
from movies.imports.reasons import Reason

MEGABYTE = 1_000_000

FILES = 2_000
JSON_DEPTH = 20
ROWS_FOR_ONE_TITLE = 2_000
FILMS_WITH_ONE_TITLE = 100
HTML_TAGS = 2_000  # in one text


@dataclass(frozen=True)
class Limits:
    upload_bytes: int = 25 * MEGABYTE
    file_bytes: int = 25 * MEGABYTE  # of each file in a ZIP
    unpacked_bytes: int = 100 * MEGABYTE
    rows: int = 200_000
    # These bound the time and the memory that a small but hostile upload can claim.
    lines: int = 2_000_000
    cells: int = 5_000_000  # in one file
    html_parts: int = 500_000  # tags and line breaks, in all the texts that have a tag


USUAL = Limits()
# A member can gather more here than one import brings, and must be able to take it elsewhere.
OWN_EXPORT = Limits(
    upload_bytes=100 * MEGABYTE,
    file_bytes=200 * MEGABYTE,
    unpacked_bytes=200 * MEGABYTE,
    rows=1_000_000,
    lines=5_000_000,
    cells=20_000_000,
)
# What a web process reads while the member waits. Anything larger is read by a job.
IN_A_REQUEST = Limits(
    upload_bytes=2 * MEGABYTE,
    file_bytes=2 * MEGABYTE,
    unpacked_bytes=2 * MEGABYTE,
    rows=5_000,
    lines=50_000,
    cells=200_000,
    html_parts=5_000,
)


def check(count: int, limit: int, reason: Reason, unit: int = 1) -> None:
    if count > limit:
        raise OverLimitError(reason.about(limit=limit // unit))


@dataclass
class Budget:
    """Counts across all the files of an upload, those that turn out to be no history included."""

    limits: Limits = USUAL
    rows: int = 0
    lines: int = 0

    def spend(self, *, rows: int = 0, lines: int = 0, cells: int = 0) -> None:
        self.rows += rows
        self.lines += lines
        check(self.rows, self.limits.rows, Reason.TOO_MANY_ROWS)
        check(self.lines, self.limits.lines, Reason.TOO_MANY_LINES)
        check(cells, self.limits.cells, Reason.TOO_MANY_CELLS)
