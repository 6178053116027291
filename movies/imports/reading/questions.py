"""What has to be settled for a whole table: by the file where it can be, else by the member."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from movies.imports.reading import cells, dates
from movies.imports.reading.formats import IMDB_OLD, LETTERBOXD_FILMS, UNTITLED_SHEET, Format
from movies.imports.reading.history import (
    EVERY_SHEET,
    Answers,
    BadRowError,
    History,
    Kind,
    QuestionError,
)
from movies.imports.reading.sheets import Sheet
from movies.imports.reading.tables import Table
from movies.imports.reasons import Reason

NAME_HINTS = {
    Kind.WATCHLIST: re.compile(
        r"watch ?list|wish ?list|to (watch|see|be)\b|(\bun|\b(not|t|never) (yet )?)(watched|seen)"
    ),
    Kind.FAVOURITE: re.compile(r"favou?rite|\blike[sd]\b"),
    Kind.SEEN: re.compile(r"\b(watched|seen|check ?ins)\b"),
}


def chosen_sheets(
    parts: list[Sheet | Table], answers: Answers, history: History
) -> list[Sheet | Table]:
    """A workbook may have a sheet for each year, but it may have one for each member."""
    sheets = [part for part in parts if isinstance(part, Sheet) and part.name and part.records]
    if not sheets:
        return parts
    likely = [sheet for sheet in sheets if sheet.format is not UNTITLED_SHEET] or sheets
    examples = {
        sheet.name: " · ".join(filter(None, map(cells.shortened, sheet.records[0].cells or ())))[
            :80
        ]
        for sheet in sheets
    }
    if len(examples) > 1:
        history.sheets = examples
    file = sheets[0].file
    if answers.sheet and answers.sheet != EVERY_SHEET:
        if named := [each for each in sheets if each.name.casefold() == answers.sheet.casefold()]:
            return [*named]
        reason = Reason.NO_SUCH_SHEET.about(file=file, sheet=answers.sheet)
        raise QuestionError("sheet", reason, examples)
    if not answers.sheet and len({sheet.name for sheet in likely}) > 1:
        raise QuestionError("sheet", Reason.WHICH_SHEET.about(file=file), examples)
    return [*likely]


def scale(table: Table, answers: Answers, *, alone: bool) -> int | None:
    """The top of the table's scale. None if no score needs one."""
    form = table.format
    scores = _bare_scores(table)
    if not scores or "scale" in form.columns:
        return None
    if form.doubts_low_scores and max(scores) <= 5:
        if answers.scale and answers.scale >= max(scores):
            return answers.scale
        raise _which_scale(table, scores)
    if form.scales and not form.loose:
        return next((top for top in form.scales if max(scores) <= top), form.scales[-1])
    told = (table.stated_scale, *form.scales)
    # Among several files, an answer is meant for those that can't tell.
    for top in (answers.scale, *told) if alone else (*told, answers.scale):
        # A few scores above the top are slips. Many mean that the scale is wrong.
        if top and 3 * sum(score > top for score in scores) <= len(scores):
            return top
    raise _which_scale(table, scores)


def _which_scale(table: Table, scores: list[float]) -> QuestionError:
    lowest, highest = f"{min(scores):g}", f"{max(scores):g}"
    reason = Reason.WHICH_SCALE.about(file=table.file, lowest=lowest, highest=highest)
    return QuestionError("scale", reason)


def _bare_scores(table: Table) -> list[float]:
    scores = []
    for row in table.rows:
        with suppress(BadRowError):
            score, stated_scale = cells.score(row["score"])
            if score is not None and not (stated_scale or row.fault or row["score10"]):
                scores.append(score)
    return scores


def date_order(table: Table, answers: Answers) -> str | None:
    rows = [row for row in table.rows if not row.fault]
    needed = dict.fromkeys(row[name] for row in rows for name in ("watched", "rated", "when"))
    return dates.date_order(
        needed, {row["released"] for row in rows}, answers.date_order, table.file
    )


def read_as(table: Table, answers: Answers, *, alone: bool) -> Kind | None:
    """What every row of the table is, where the header doesn't say: watchlist, seen and so on."""
    form = table.format
    if not form.named:
        return form.always
    if told := told_kind(table.file, form, answers, alone=alone):
        return told
    if form is IMDB_OLD and all(row["score"] or row.fault for row in table.rows):
        return None
    says_more = any(row["score"] or row["watched"] or row["seen"] for row in table.rows)
    if form.always or form.otherwise or says_more or not table.rows:
        return form.always
    if Kind.REVIEW in form.gives and any(row["text"] for row in table.rows):
        return None
    if answers.read_as:
        return Kind(answers.read_as)
    raise QuestionError("read_as", Reason.WHICH_KIND.about(file=table.file))


def told_kind(file: str, form: Format, answers: Answers, *, alone: bool) -> Kind | None:
    """What the member, or else the file's name, says that its films are."""
    if alone and answers.read_as:
        return Kind(answers.read_as)
    name = re.sub(r"[\W\d_]+", " ", PurePosixPath(file).stem.casefold()).strip()
    if form is LETTERBOXD_FILMS and name == "films":  # likes/films.csv
        return Kind.FAVOURITE
    return next((kind for kind, hint in NAME_HINTS.items() if hint.search(name)), None)
