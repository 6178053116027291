"""What has to be settled for a whole table: by the file where it can be, else by the member."""

import re
from contextlib import suppress
from pathlib import PurePosixPath

from movies.imports.reading import cells, dates
from movies.imports.reading.formats import IMDB_OLD, LETTERBOXD_FILMS
from movies.imports.reading.history import Answers, BadRowError, Kind, QuestionError
from movies.imports.reading.tables import Table

NAME_HINTS = {
    Kind.WATCHLIST: re.compile(
        r"watch ?list|wish ?list|to (watch|see|be)\b|(\bun|\b(not|t|never) (yet )?)(watched|seen)"
    ),
    Kind.FAVOURITE: re.compile(r"favou?rite|\blike[sd]\b"),
    Kind.SEEN: re.compile(r"\b(watched|seen|check ?ins)\b"),
}


def scale(table: Table, answers: Answers, *, alone: bool) -> int | None:
    """The top of the table's scale. None if no score needs one."""
    form = table.format
    scores = _bare_scores(table)
    if not scores or "scale" in form.columns:
        return None
    if form.scales and not form.loose:
        return next((top for top in form.scales if max(scores) <= top), form.scales[-1])
    told = (table.stated_scale, *form.scales)
    # Among several files, an answer is meant for those that can't tell.
    for top in (answers.scale, *told) if alone else (*told, answers.scale):
        # A few scores above the top are slips. Many mean that the scale is wrong.
        if top and 3 * sum(score > top for score in scores) <= len(scores):
            return top
    raise QuestionError(
        "scale",
        f"The ratings in {table.file} run from {min(scores):g} to {max(scores):g}. "
        "What are they out of?",
    )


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
    if alone and answers.read_as:
        return Kind(answers.read_as)
    if hinted := _hint_in_name(table):
        return hinted
    if form is IMDB_OLD and all(row["score"] or row.fault for row in table.rows):
        return None
    says_more = any(row["score"] or row["watched"] for row in table.rows)
    if form.always or form.otherwise or says_more or not table.rows:
        return form.always
    if Kind.REVIEW in form.gives and any(row["text"] for row in table.rows):
        return None
    if answers.read_as:
        return Kind(answers.read_as)
    problem = f"{table.file} lists films with no ratings or viewings"
    if table.unread_columns:
        problem += f" that we can read (we don’t know {', '.join(table.unread_columns)})"
    raise QuestionError("read_as", f"{problem}. What are they?")


def _hint_in_name(table: Table) -> Kind | None:
    name = re.sub(r"[\W\d_]+", " ", PurePosixPath(table.file).stem.casefold()).strip()
    if table.format is LETTERBOXD_FILMS and name == "films":  # likes/films.csv
        return Kind.FAVOURITE
    return next((kind for kind, hint in NAME_HINTS.items() if hint.search(name)), None)
