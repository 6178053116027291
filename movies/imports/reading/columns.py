"""Which column is which: by its name where that is plain, else by the member's answer."""

import re
from collections.abc import Iterable

from movies.imports.reading import cells, headers
from movies.imports.reading.formats import NETFLIX, Format
from movies.imports.reading.history import NO_COLUMN, BadRowError, Kind, QuestionError
from movies.imports.reading.sheets import Sheet
from movies.imports.reasons import Reason

# What the member calls each field that they may give a column to, and what formats call it.
FIELDS = {
    "title": "title",
    "year": "year",
    "rating": "score",
    "watched": "watched",
    "rated": "rated",
    "review": "text",
    "tags": "tags",
    "director": "directors",
    "original_title": "original_title",
    "released": "released",
    "runtime": "runtime",
    "imdb": "imdb",
    "tmdb": "tmdb",
}
RATING_NAME = re.compile(
    r"rating|score|\bstars?\b|bewertung|\bnot[ae]\b|\bvoto\b|puntuaci|ocena|оценка|评分"
)
# Columns of small numbers that are nobody's own opinion.
NOT_PERSONAL = re.compile(
    r"\b(?:average|avg|mean|median|total|sum|overall|combined|group|club|spread|std|stdev|diff"
    r"|imdb|tmdb|trakt|letterboxd|douban|rt|rotten|tomato\w*|meta\w+|critics?|audience|public"
    r"|community|votes?|id|no|nr|num|number|rank|position|order|priority|index|week|round|month"
    r"|year|day|season|episodes?|times|count|plays|views|age|length|price|cost|budget|gross"
    r"|oscars|durchschnitt|schnitt|moyenne|promedio|media)\b|^\W*$"
)
POLL = re.compile(r"\b(?:votes|voters|ratings|popularity)\b")
REMARK = re.compile(r"\b(?:review|blurb|comments?|notes?|thoughts)\b")
OLD_YEAR = re.compile(r"(?<!\d)(?:18\d\d|19[0-8]\d)(?!\d)")
LISTS = (Kind.WATCHLIST, Kind.FAVOURITE, Kind.LIST_ITEM)


def find_columns(
    sheet: Sheet, answers: dict[str, str], told: Kind | None = None, *, alone: bool = True
) -> dict[str, int]:
    """The index of each field's column. `told` is what the file is known to be a list of.

    Among several tables, an answer that names a column which this one lacks leaves the field empty.
    """
    form = sheet.format
    found = headers.known_columns(form, sheet.names)
    chosen = _chosen(sheet, answers, alone) if form.loose or alone else {}
    if form.loose:
        # A column that the member gave to one field is not guessed to be another too.
        found = {
            what: free
            for what, indexes in found.items()
            if (free := [index for index in indexes if index not in chosen.values()])
        }
        _settle_doubts(sheet, found, chosen, told)
    for name, what in FIELDS.items():
        if len(found.get(what, ())) > 1 and what not in chosen:
            raise _question(sheet, name, Reason.WHICH_OF_TWO, found[what])
    columns = {what: indexes[0] for what, indexes in found.items()} | chosen
    return {what: index for what, index in columns.items() if index is not None}


def score_columns(sheet: Sheet) -> list[int]:
    """The columns that may hold one person's ratings. In a club's sheet, each member has one."""
    known = headers.known_columns(sheet.format, sheet.names)
    others = {i for what, found in known.items() if what not in ("score", "mine") for i in found}
    return [
        index
        for index, name in enumerate(sheet.names)
        if index not in others and not NOT_PERSONAL.search(name) and _scores(sheet, index)
    ]


def is_members_column(sheet: Sheet, index: int) -> bool:
    """Whether the column is one member's among several, as in a club's sheet."""
    named = _named_ratings(sheet.format, sheet.names)
    members = [each for each in score_columns(sheet) if each not in named]
    return index not in named and len({index, *members}) > 1


def remarks_beside(sheet: Sheet, index: int) -> int | None:
    """The column `ines_blurb` that goes with `ines_rating` or `Ines`."""
    who = re.findall(r"\w\w+", RATING_NAME.sub("", sheet.names[index]))
    for other, name in enumerate(sheet.names):
        if who and REMARK.search(name) and re.findall(r"\w\w+", REMARK.sub("", name)) == who:
            return other if other != index else None
    return None


def _chosen(sheet: Sheet, answers: dict[str, str], alone: bool) -> dict[str, int | None]:
    chosen = {}
    for name, label in answers.items():
        chosen[FIELDS[name]] = index = None if label == NO_COLUMN else sheet.index_of(label)
        if alone and index is None and label != NO_COLUMN:
            reason = Reason.NO_SUCH_COLUMN.about(file=sheet.file, column=label)
            raise QuestionError(f"column_{name}", reason, _examples(sheet, _filled(sheet)))
    return chosen


def _settle_doubts(
    sheet: Sheet, found: dict[str, list[int]], chosen: dict[str, int | None], told: Kind | None
) -> None:
    """Changes `found` to what a spreadsheet's columns most likely are, or asks."""
    names_films = {"title", "original_title", "imdb", "tmdb", "uri"} & {*found, *chosen}
    if not any(chosen.get(what, 0) is not None for what in names_films):
        raise _question(sheet, "title", Reason.WHICH_TITLES, _filled(sheet))

    if mine := found.pop("mine", None):
        found["score"] = mine
    elif "score" not in chosen and "score10" not in found:
        _check_whose_ratings(sheet, found, told)
    if (score := chosen.get("score")) is not None:
        found.pop("score10", None)
        if is_members_column(sheet, score):
            found.pop("text", None)  # the club's, or the picker's
        if (remarks := remarks_beside(sheet, score)) is not None:
            found["text"] = [remarks]

    _settle_dates(sheet, found, chosen, told)


def _settle_dates(
    sheet: Sheet, found: dict[str, list[int]], chosen: dict[str, int | None], told: Kind | None
) -> None:
    """A plain "Date" beside opinions is the day of the viewing, unless another column is."""
    watched = found.get("watched", [])
    if len(watched) == 1 and None not in map(cells.yes_or_no, sheet.values(watched[0]) or [""]):
        found["seen"] = found.pop("watched")
    if date := found.pop("date", None):
        has_opinions = {"score", "score10", "seen", "text"} & {*found, *chosen}
        is_diary = told not in LISTS and (has_opinions or told or sheet.format is NETFLIX)
        if "watched" in chosen:
            return
        if is_diary and "watched" not in found:
            if any(map(OLD_YEAR.search, sheet.values(date[0]))):  # more likely a release date
                raise _question(sheet, "watched", Reason.WHICH_DATE, date)
            found["watched"] = date
        else:
            found.setdefault("when", date)


def _check_whose_ratings(sheet: Sheet, found: dict[str, list[int]], told: Kind | None) -> None:
    """Asks unless one column is plainly the member's, or none holds ratings."""
    taken = {index for what, indexes in found.items() if what != "score" for index in indexes}
    columns = [index for index in score_columns(sheet) if index not in taken]
    named = found.get("score", [])
    rivals = [index for index in columns if index not in named]
    if not named:
        is_doubtful = bool(rivals) and told not in LISTS
    else:
        # A score such as 8.6 may be an average, if another score or a count of votes is beside it.
        has_decimals = any(score * 2 % 1 for score in _scores(sheet, named[0]))
        is_doubtful = (
            len(rivals) > 1
            or any(RATING_NAME.search(sheet.names[index]) for index in rivals)
            or (has_decimals and (bool(rivals) or any(map(POLL.search, sheet.names))))
        )
    if is_doubtful:
        raise _question(sheet, "rating", Reason.WHICH_RATINGS, sorted({*named, *rivals}))


def _named_ratings(form: Format, names: list[str]) -> set[int]:
    """The columns named just "Rating", "My score" and the like."""
    known = (headers.known_columns(form, [name]) for name in names)
    return {index for index, fields in enumerate(known) if {"score", "mine"} & set(fields)}


def _scores(sheet: Sheet, index: int) -> list[float]:
    """The column's scores, or none if under two thirds of its cells are scores."""
    values, scores = sheet.values(index), []
    for cell in values:
        try:
            score, _ = cells.score(cell)
        except BadRowError:
            continue
        if score is not None and score <= 100:
            scores.append(score)
    return scores if 3 * len(scores) >= 2 * len(values) else []


def _filled(sheet: Sheet) -> list[int]:
    return [index for index in range(len(sheet.names)) if sheet.values(index)]


def _examples(sheet: Sheet, indexes: Iterable[int]) -> dict[str, str]:
    labels = sheet.labels
    return {labels[i]: " · ".join(map(cells.shortened, sheet.values(i)[:3])) for i in indexes}


def _question(sheet: Sheet, name: str, reason: Reason, indexes: list[int]) -> QuestionError:
    return QuestionError(f"column_{name}", reason.about(file=sheet.file), _examples(sheet, indexes))
