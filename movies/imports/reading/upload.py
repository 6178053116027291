"""From the bytes of an upload to one `History`."""

import re
from datetime import datetime
from pathlib import PurePosixPath

from movies.imports import reasons
from movies.imports.reading import (
    cells,
    columns,
    files,
    formats,
    joining,
    letterboxd_feed,
    limits,
    questions,
    trakt,
)
from movies.imports.reading.dates import DateReader
from movies.imports.reading.decoding import Decoder
from movies.imports.reading.delimited import read_csv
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
from movies.imports.reading.limits import Budget, Limits
from movies.imports.reading.rows import RowReader
from movies.imports.reading.sheets import Sheet
from movies.imports.reading.tables import Table, make_table
from movies.imports.reading.television import mark_episodes
from movies.imports.reading.workbooks import read_workbook
from movies.imports.reasons import Reason

JSON = re.compile(r'\s*(\[\s*[\[{\]]|\{\s*["}])')


def read_upload(
    name: str, data: bytes, answers: Answers, now: datetime, within: Limits | None = None
) -> History:
    """`now` is the time of the upload, in the member's time zone.

    Raises `UnreadableError`, or `QuestionError` until `answers` settles what the file can't.
    """
    history = History()
    found = _Files(data, answers, within).tables(name, history)
    if not any(table.rows for table in found):
        raise UnreadableError(Reason.NO_ROWS)
    trakt.link_lists(found)
    present = {table.format for table in found}
    for table in found:
        _read_rows(table, history, answers, now, present, alone=len(found) == 1)
        table.rows.clear()  # They take more memory than their entries.
    history.sources = list(dict.fromkeys(table.format.source for table in found))
    joining.join_letterboxd_films(history.entries)
    joining.add_unnamed_lists(history.entries)
    if not any(table.format.is_ours for table in found):
        joining.skip_repeats(history)
        joining.add_ratings_from_diary(history.entries, now)
    return history


def read_sheets(
    name: str, data: bytes, answers: Answers, within: Limits | None = None
) -> list[Sheet]:
    """The header and the cells of a CSV file, or of each sheet of a workbook, as they stand."""
    return [each for each in _Files(data, answers, within).one_file(name) if type(each) is Sheet]


class _Files:
    def __init__(self, data: bytes, answers: Answers, within: Limits | None) -> None:
        self.data, self.answers = data, answers
        self.budget = Budget(files.checked_limits(data, within))
        self.decoder = Decoder(answers.encoding)
        self.title = answers.columns.get("title", "")

    def tables(self, name: str, history: History) -> list[Table]:
        if files.is_zip(self.data) and not files.is_workbook(self.data):
            parts = self._zip(history)
        else:
            parts = questions.chosen_sheets(self.one_file(name), self.answers, history)
        history.readings = self.decoder.readings
        alone = len(parts) == 1
        found = [self._table(parts.pop(0), alone) for _ in range(len(parts))]
        _check_html(found, self.budget.limits)
        return found

    def one_file(self, name: str) -> list[Sheet | Table]:
        if files.is_workbook(self.data):
            return [*read_workbook(name, self.data, self.budget, self.title)]
        return self._text(name, self.data)

    def _text(self, name: str, data: bytes) -> list[Sheet | Table]:
        text = self.decoder.decode(data)
        if JSON.match(text):
            return [trakt.read_table(name, text, self.budget)]
        if letterboxd_feed.is_feed(text):
            return [letterboxd_feed.read_table(name, text, self.budget)]
        return [*read_csv(name, text, self.budget, self.title)]

    def _table(self, part: Sheet | Table, alone: bool) -> Table:
        if isinstance(part, Table):
            return part
        told = questions.told_kind(part.file, part.format, self.answers, alone=alone)
        table = make_table(part, self.answers.columns, told, alone=alone)
        mark_episodes(table)
        return table

    def _zip(self, history: History) -> list[Sheet | Table]:
        found: list[Sheet | Table] = []
        for name, content in files.unzip(self.data):
            path = PurePosixPath(name.lower())
            if path.name == formats.EXPORT_MANIFEST:
                _check_version(trakt.load_json(Decoder().decode(content), self.budget))
                continue
            try:
                _check_path(path, content)
                found += _only_histories(self._text(name, content))
            except OverLimitError:
                raise
            except UnreadableError as error:
                is_other = isinstance(error, UnknownFormatError)
                reason = Reason.NOT_HISTORY if is_other else error.reason
                history.skipped.append(Skipped(name, 0, "", reason))
        if not found:
            causes = (
                reasons.joined(Reason.IN_FILE.about(file=row.file), row.reason)
                for row in history.skipped
                if row.reason != Reason.NOT_HISTORY
            )
            raise UnreadableError(reasons.joined(Reason.EMPTY_ZIP, next(causes, "")))
        return found


def _only_histories(parts: list[Sheet | Table]) -> list[Sheet | Table]:
    """A ZIP holds many other tables, so one with no column of titles is not asked about."""
    if parts[0].format is formats.UNTITLED_SHEET:
        raise UnknownFormatError(Reason.NO_HEADER)
    return parts


def _check_path(path: PurePosixPath, content: bytes) -> None:
    if {"deleted", "orphaned"} & set(path.parts):
        raise UnreadableError(Reason.DELETED_THERE)
    if path.name == trakt.ERRORS_FILE and content.strip(b"[]{} \t\r\n"):
        raise UnreadableError(Reason.INCOMPLETE_EXPORT)
    if path.suffix in (".zip", ".xlsx", ".xls", ".ods"):
        raise UnreadableError(Reason.INNER_ZIP)
    if path.suffix not in (".csv", ".tsv", ".txt", ".json"):
        raise UnknownFormatError(Reason.NOT_HISTORY)


def _check_html(found: list[Table], allowed: Limits) -> None:
    marked_up = (table for table in found if table.format.html or table.format.loose)
    texts = (row["text"] for table in marked_up for row in table.rows)
    parts = sum(text.count("<") + text.count("\n") for text in texts if "<" in text)
    limits.check(parts, allowed.html_parts, Reason.TOO_MUCH_HTML)


def _check_version(manifest: object) -> None:
    version = manifest.get("version") if isinstance(manifest, dict) else None
    if version not in range(1, formats.EXPORT_VERSION + 1):
        raise UnreadableError(Reason.NEWER_EXPORT.about(version=formats.EXPORT_VERSION))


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
    reader = RowReader(
        table.file,
        form,
        gives=tuple(kind for kind in form.gives if kind not in deferred),
        always=questions.read_as(table, answers, alone=alone),
        scale=questions.scale(table, answers, alone=alone),
        dates=DateReader(questions.date_order(table, answers), now),
        needs_score=table.is_a_clubs,
    )
    if alone:
        _note_what_was_assumed(history, table, reader)
    is_private = form.private or formats.ONLY_ME_FOLDER in PurePosixPath(table.file).parts
    history.unread_columns += [x for x in table.unread_columns if x not in history.unread_columns]
    for row in table.rows:
        try:
            entries = reader.entries(row)
        except BadRowError as error:
            title = cells.one_line(row["title"] or row["name"] or row["imdb"])
            history.skipped.append(Skipped(table.file, row.line, title, error.reason))
            continue
        for entry in entries:
            entry.only_me |= is_private
            in_list = entry.kind in (Kind.LIST, Kind.LIST_ITEM)
            entry.link = entry.link or (table.file if in_list else f"{table.file}:{row.line}")
        history.entries += entries


def _note_what_was_assumed(history: History, table: Table, reader: RowReader) -> None:
    if table.format.named:
        history.read_as = reader.always
    if table.format.loose:
        history.scale = reader.scale
        history.labels = table.labels
        history.columns = {
            name: table.labels[table.columns[what]]
            for name, what in columns.FIELDS.items()
            if what in table.columns
        }
