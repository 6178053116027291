"""From the bytes of an upload to one `History`."""

import re
from datetime import datetime
from pathlib import PurePosixPath

from movies.imports.reading import cells, files, formats, joining, limits, questions, tables, trakt
from movies.imports.reading.dates import DateReader
from movies.imports.reading.formats import Format
from movies.imports.reading.history import (
    Answers,
    BadRowError,
    History,
    Kind,
    OverLimitError,
    Skipped,
    UnknownFormatError,
    UnreadableError,
)
from movies.imports.reading.rows import RowReader
from movies.imports.reading.tables import Table

NOT_HISTORY = "This file is not part of a film history."


def read_upload(name: str, data: bytes, answers: Answers, now: datetime) -> History:
    """`now` is the time of the upload, in the member's time zone.

    Raises `UnreadableError`, or `QuestionError` until `answers` settles what the file can't.
    """
    files.check_size(len(data))
    history = History()
    found = _read_zip(data, history) if files.is_zip(data) else _read_file(name, data)
    if not any(table.rows for table in found):
        raise UnreadableError("The file has column names but no rows.")
    _check_html(found)
    trakt.link_lists(found)
    present = {table.format for table in found}
    for table in found:
        _read_rows(table, history, answers, now, present, alone=len(found) == 1)
    history.sources = list(dict.fromkeys(table.format.source for table in found))
    joining.join_letterboxd_films(history.entries)
    joining.add_unnamed_lists(history.entries)
    if not any(table.format.is_ours for table in found):
        joining.skip_repeats(history)
    return history


def _read_file(name: str, data: bytes) -> list[Table]:
    text = files.decode(data)
    if not text.strip():
        raise UnknownFormatError("The file is empty.")
    is_json = re.match(r'\s*(\[\s*[\[{\]]|\{\s*["}])', text)
    return trakt.read_tables(name, text) if is_json else tables.read_tables(name, text)


def _read_zip(data: bytes, history: History) -> list[Table]:
    found: list[Table] = []
    own_folder = None
    rows = 0
    for name, content in files.unzip(data):
        path = PurePosixPath(name.lower())
        if path.name == formats.EXPORT_MANIFEST:
            _check_version(name, content)
            own_folder = PurePosixPath(name).parent
            continue
        try:
            _check_path(path)
            new = _read_file(name, content)
        except OverLimitError:
            raise
        except UnreadableError as error:
            reason = NOT_HISTORY if isinstance(error, UnknownFormatError) else str(error)
            history.skipped.append(Skipped(name, 0, "", reason))
        else:
            found += new
            rows += sum(len(table.rows) for table in new)
            tables.check_rows(rows)
    if own_folder is not None:
        # Its subfolders hold the same history again for Letterboxd, and the names of people.
        found = [table for table in found if _is_csv_in(own_folder, table.file)]
        history.skipped = [row for row in history.skipped if _is_csv_in(own_folder, row.file)]
    if not found:
        causes = (
            f" {row.file}: {row.reason}" for row in history.skipped if row.reason != NOT_HISTORY
        )
        raise UnreadableError(
            f"The ZIP holds no readable ratings, viewings, reviews or lists.{next(causes, '')}"
        )
    return found


def _check_path(path: PurePosixPath) -> None:
    if {"deleted", "orphaned"} & set(path.parts):
        raise UnreadableError("These entries were deleted on Letterboxd.")
    if path.suffix == ".zip":
        raise UnreadableError("It is a ZIP of its own. Take it out, and import it by itself.")
    if path.suffix in (".xlsx", ".xls", ".ods"):
        raise UnreadableError(files.SAVE_AS_CSV)
    if path.suffix not in (".csv", ".tsv", ".txt", ".json"):
        raise UnknownFormatError


def _check_html(found: list[Table]) -> None:
    marked_up = (table for table in found if table.format.html or table.format.loose)
    texts = (row["text"] for table in marked_up for row in table.rows)
    if sum(text.count("<") + text.count("\n") for text in texts if "<" in text) > limits.HTML_PARTS:
        raise OverLimitError(f"There are more than the limit of {limits.HTML_PARTS:,} HTML tags.")


def _is_csv_in(folder: PurePosixPath, file: str) -> bool:
    return PurePosixPath(file).parent == folder and file.lower().endswith(".csv")


def _check_version(name: str, manifest: bytes) -> None:
    document = trakt.load_json(name, files.decode(manifest))
    version = document.get("version") if isinstance(document, dict) else None
    if version not in range(1, formats.EXPORT_VERSION + 1):
        raise UnreadableError(
            "This export is from a newer FilmTrust, or is damaged. This site reads "
            f"exports up to version {formats.EXPORT_VERSION}."
        )


def _read_rows(
    table: Table,
    history: History,
    answers: Answers,
    now: datetime,
    present: set[Format],
    alone: bool,
) -> None:
    form = table.format
    deferred = [kind for kind, other in form.defers.items() if other in present]
    always = questions.read_as(table, answers, alone=alone)
    if form.named and alone:
        history.read_as = always
    reader = RowReader(
        table.file,
        form,
        gives=tuple(kind for kind in form.gives if kind not in deferred),
        always=always,
        scale=questions.scale(table, answers, alone=alone),
        dates=DateReader(questions.date_order(table, answers), now),
    )
    if form.loose and alone:
        history.scale = reader.scale
    is_private = formats.ONLY_ME_FOLDER in PurePosixPath(table.file).parts
    history.unread_columns += table.unread_columns
    for row in table.rows:
        try:
            entries = reader.entries(row)
        except BadRowError as error:
            title = cells.one_line(row["title"] or row["name"] or row["imdb"])
            history.skipped.append(Skipped(table.file, row.line, title, str(error)))
            continue
        for entry in entries:
            entry.only_me |= is_private
            in_list = entry.kind in (Kind.LIST, Kind.LIST_ITEM)
            entry.link = entry.link or (table.file if in_list else f"{table.file}:{row.line}")
        history.entries += entries
