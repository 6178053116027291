"""What a club's spreadsheet says: a row for each film, and a column or a row for each person.

The readers of `movies.imports` do the work. This only reads all the columns where they read one.
"""

import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from movies.catalogue.descriptions import FilmDescription
from movies.imports.planning import describe
from movies.imports.reading import cells, columns, headers, limits, questions
from movies.imports.reading.dates import DateReader
from movies.imports.reading.history import (
    EVERY_SHEET,
    NO_COLUMN,
    Answers,
    BadRowError,
    History,
    Kind,
    Skipped,
)
from movies.imports.reading.rows import RowReader
from movies.imports.reading.sheets import Record, Sheet
from movies.imports.reading.tables import Row, make_table
from movies.imports.reading.upload import read_sheets
from movies.imports.reasons import Reason
from movies.imports.scores import OUR_SCALE
from movies.models import Review

MAX_NIGHTS = 800
MAX_PEOPLE = 100
MAX_NAME = 60
USUAL_SCALES = (OUR_SCALE, 5, 10, 20, 100)

# Headings, in the site's languages.
_PICKER = re.compile(
    r"\b(?:pick|picker|picked|chosen|chose|chooser|choice|selected|suggested|ausgesucht"
    r"|(?:aus)?gew(?:ä|ae?)hlt|(?:aus)?wahl|vorgeschlagen|vorschlag|choisie?|choix|propos[ée]e?"
    r"|elegid[ao]|elige|eligi[óo]|elecci[óo]n|escogid[ao]|propuest[ao])\b"
)
_HOST = re.compile(r"\b(?:host|hosted|nominated|by|who|gastgeber\w*|h[ôo]te|anfitri\w+)\b")
_THEME = re.compile(r"\b(?:th[eè]me|th?ema|motto)\b")
_RATER = re.compile(
    r"^(?:(?:your|dein|votre|tu) )?(?:members?|person|name|rater|rated by|scored by|reviewer"
    r"|user|voter|mitglied|membre|personne|nom|miembro|persona|nombre)(?: name)?$"
)
_WHO = re.compile(r"^(?:who|wer|qui|qui[eé]n)$")
_NOT_A_NAME = re.compile(
    r"['’]s\b|\(.*\)|(?:out of|/) ?\d+|\b(?:rating|score|stars?)\b", re.IGNORECASE
)


class Score(NamedTuple):
    value: float
    scale: int | None  # If the cell or its heading states one.
    review: str
    line: int


@dataclass
class Line:
    """One night."""

    number: int
    film: FilmDescription
    date: datetime.date | None
    picker: str = ""
    theme: str = ""
    scores: dict[str, Score] = field(default_factory=dict)


@dataclass
class ClubSheet:
    lines: list[Line] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    people: dict[str, str] = field(default_factory=dict)  # Each name, by its folded form.
    labels: dict[str, str] = field(default_factory=dict)  # The headings, by themselves.
    columns: dict[str, str] = field(default_factory=dict)  # The heading taken for each field.

    def person(self, cell: str) -> str:
        name = cells.one_line(cell)[:MAX_NAME]
        return self.people.setdefault(name.casefold(), name) if cells.keyword(name) else ""

    def note_columns(self, sheet: Sheet, indexes: Mapping[str, int | None]) -> None:
        labels = sheet.labels
        self.labels |= {label: label for label in labels}
        self.columns |= {name: labels[i] for name, i in indexes.items() if i is not None}

    def least_scale(self) -> float:
        """The highest score that states no scale, but for a rare slip of the finger."""
        scores = [score for line in self.lines for score in line.scores.values()]
        bare = sorted(score.value for score in scores if not score.scale)
        return bare[-1 - len(bare) // 100] if bare else 0

    def off_the_scale(self, scale: int) -> list[Skipped]:
        return [
            Skipped(
                "",
                score.line,
                f"{line.film.title} · {name}",
                Reason.OFF_THE_SCALE.about(score=f"{score.value:g}", scale=score.scale or scale),
            )
            for line in self.lines
            for name, score in line.scores.items()
            if score.value > (score.scale or scale)
        ]

    def likely_scale(self) -> int:
        top = self.least_scale()
        return next((scale for scale in USUAL_SCALES if top <= scale), USUAL_SCALES[-1])


def read_club_sheet(name: str, data: bytes, answers: Answers, now: datetime.datetime) -> ClubSheet:
    """Raises what `read_upload` raises. A workbook may have a sheet for each year or person."""
    parts = read_sheets(name, data, answers, limits.IN_A_REQUEST)
    chosen = questions.chosen_sheets([*parts], replace(answers, sheet=EVERY_SHEET), History())
    found = ClubSheet()
    nights: dict[tuple[FilmDescription, datetime.date | None], Line] = {}
    for sheet in (each for each in chosen if isinstance(each, Sheet)):
        for line in _lines(sheet, answers, now, found):
            night = nights.setdefault((line.film, line.date), line)
            found.skipped += [
                Skipped(sheet.file, old.line, f"{line.film.title} · {name}", Reason.LATER_IN_FILE)
                for name, score in line.scores.items()
                if (old := night.scores.get(name)) and old.value != score.value
            ]
            night.scores |= line.scores
            night.picker, night.theme = night.picker or line.picker, night.theme or line.theme
    found.lines = list(nights.values())
    if not any(line.scores for line in found.lines):
        raise ValidationError(
            _(
                "No scores were found. The sheet needs a row for each film, with a column for its "
                "title and a column for each person."
            ),
            code="no_scores",
        )
    if len(found.lines) > MAX_NIGHTS or len(found.people) > MAX_PEOPLE:
        raise ValidationError(
            _("A sheet can have %(films)s films and %(people)s people. Split it in two.")
            % {"films": MAX_NIGHTS, "people": MAX_PEOPLE},
            code="sheet_too_large",
        )
    return found


def _lines(
    sheet: Sheet, answers: Answers, now: datetime.datetime, found: ClubSheet
) -> Iterator[Line]:
    score_columns = columns.score_columns(sheet)
    if not score_columns:
        return
    given = {name: label for name, label in answers.columns.items() if name in columns.FIELDS}
    table = make_table(sheet, given | {"rating": NO_COLUMN}, Kind.SEEN, alone=False)
    dates = DateReader(questions.date_order(table, answers), now)
    reader = RowReader(sheet.file, sheet.format, (Kind.VIEWING,), Kind.SEEN, None, dates)
    scored = [i for i in score_columns if i not in table.columns.values()]
    free = [i for i in range(len(sheet.names)) if i not in (*scored, *table.columns.values())]
    # With a row for each person, one column has all the scores and another says whose each is.
    titles = [row["title"] for row in table.rows]
    has_repeats = 3 * len({*titles} - {""}) <= 2 * len(titles)  # Or "Who" may be who picked.
    headings = (_RATER, _WHO) if has_repeats else (_RATER,)
    rater = _column_for("rater", sheet, answers, free if len(scored) == 1 else [], *headings)
    free = [index for index in free if index != rater]
    picker = _column_for("picker", sheet, answers, free, _PICKER, _HOST)
    picker = None if picker == rater else picker
    if rater is not None:
        _carry_films_down(table.rows)
    theme = _column_for("theme", sheet, answers, free, _THEME)
    found.note_columns(sheet, table.columns | {"rater": rater, "picker": picker, "theme": theme})
    people = [_Column(index, sheet, found, rater) for index in scored[:MAX_PEOPLE]]
    for row, record in zip(table.rows, sheet.records, strict=True):
        title = cells.one_line(row["title"])
        try:
            entry = reader.entries(row)[0]
            if entry.watched_on and entry.watched_on > now.date():
                raise BadRowError(Reason.IN_THE_FUTURE.about(cell=str(entry.watched_on)))
        except BadRowError as error:
            found.skipped.append(Skipped(sheet.file, row.line, title, error.reason))
            continue
        assert entry.film is not None
        line = Line(row.line, describe(entry.film), entry.watched_on)
        if entry.remark:
            found.skipped.append(Skipped(sheet.file, row.line, title, entry.remark))
        for column in people:
            try:
                line.scores |= column.read(record)
            except BadRowError as error:
                about = f"{title} · {column.person(record)}"
                found.skipped.append(Skipped(sheet.file, row.line, about, error.reason))
        if not (line.scores or line.date):  # A film that the club has only thought of.
            found.skipped.append(Skipped(sheet.file, row.line, title, Reason.NO_RATING))
            continue
        line.picker = found.person(_cell(record, picker))
        line.theme = cells.one_line(_cell(record, theme))[:100]
        yield line


def _carry_films_down(rows: list[Row]) -> None:
    """Merged cells name a film only on the first of its rows."""
    for above, row in pairwise(rows):
        if not row["title"] and row["watched"] in ("", above["watched"]):
            row.cells = above.cells | row.cells


class _Column:
    """A column of scores. `rater` is the column that says whose each is, if its heading doesn't."""

    def __init__(self, index: int, sheet: Sheet, found: ClubSheet, rater: int | None) -> None:
        self.index, self.found, self.rater = index, found, rater
        self.heading = _name(sheet, index)
        self.name = found.person(self.heading) if rater is None else ""
        self.scale = headers.stated_scale(sheet.names[index])
        self.remarks = columns.remarks_beside(sheet, index)
        if rater is not None:
            self.remarks = _first(sheet, range(len(sheet.names)), columns.REMARK)
        self.score = cache(cells.score)  # A column has few different cells.

    def person(self, record: Record) -> str:
        named = self.name or self.found.person(_cell(record, self.rater))
        return named or self.found.person(self.heading)

    def read(self, record: Record) -> dict[str, Score]:
        value, scale = self.score(record.cell(self.index))
        if value is None:
            return {}
        review = cells.plain(_cell(record, self.remarks))[: Review.MAX_LENGTH]
        return {self.person(record): Score(value, scale or self.scale, review, record.line)}


def _name(sheet: Sheet, index: int) -> str:
    """Of `ines_rating` or "Ines’s score", Ines. A plain "Rating" goes by the name of its sheet."""
    label = sheet.labels[index]
    name = _NOT_A_NAME.sub("", label.replace("_", " ")).strip(" -:")
    return next((each for each in (name, sheet.name) if cells.keyword(each)), f"#{index + 1}")


def _column_for(
    name: str, sheet: Sheet, answers: Answers, indexes: list[int], *patterns: re.Pattern[str]
) -> int | None:
    if label := answers.columns.get(name):
        return None if label == NO_COLUMN else sheet.index_of(label)
    return _first(sheet, indexes, *patterns)


def _first(sheet: Sheet, indexes: Sequence[int], *patterns: re.Pattern[str]) -> int | None:
    names = sheet.names
    return next((i for pattern in patterns for i in indexes if pattern.search(names[i])), None)


def _cell(record: Record, index: int | None) -> str:
    return "" if index is None else record.cell(index)
