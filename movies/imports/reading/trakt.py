"""Trakt's JSON, flattened into the same tables as every other format."""

import json
import re
from dataclasses import replace
from pathlib import PurePosixPath
from typing import Any

from movies.imports.reading import limits
from movies.imports.reading.formats import Format
from movies.imports.reading.history import (
    Kind,
    OverLimitError,
    UnknownFormatError,
    UnreadableError,
)
from movies.imports.reading.limits import Budget
from movies.imports.reading.tables import Row, Table
from movies.imports.reasons import Reason

# Backup tools add the member's rating to the items of any file.
RATINGS = Format(
    "Trakt",
    ("rating",),
    {"score": "rating", "rated": "rated_at"},
    gives=(Kind.RATING,),
    scales=(10,),
)
HISTORY = replace(
    RATINGS,
    signature=("watched_at",),
    columns=RATINGS.columns | {"watched": "watched_at"},
    always=Kind.VIEWING,
)
WATCHED = replace(
    RATINGS,
    signature=("last_watched_at",),
    columns=RATINGS.columns | {"watched": "last_watched_at"},
    gives=(Kind.RATING, Kind.VIEWING),
    otherwise=Kind.SEEN,
    defers={Kind.VIEWING: HISTORY},
)
LISTED = replace(
    RATINGS,
    signature=("listed_at",),
    columns=RATINGS.columns | {"when": "listed_at", "position": "rank", "text": "notes"},
    named=True,
)
LIST_ITEMS = replace(LISTED, named=False, always=Kind.LIST_ITEM)
LISTS = Format(
    "Trakt",
    ("name", "ids"),
    {"name": "name", "text": "description", "when": "created_at", "privacy": "privacy"},
    always=Kind.LIST,
)
COMMENTS = Format(
    "Trakt",
    ("comment",),
    {"text": "comment.comment", "when": "comment.created_at", "spoiler": "comment.spoiler"},
    gives=(Kind.REVIEW,),
)
FORMATS = (COMMENTS, HISTORY, WATCHED, LISTED, RATINGS, LISTS)
FILM = {
    "title": "movie.title",
    "original_title": "movie.original_title",
    "year": "movie.year",
    "runtime": "movie.runtime",
    "imdb": "movie.ids.imdb",
    "tmdb": "movie.ids.tmdb",
}
OTHER_TYPES = ("episode", "season", "show", "person", "list")
# These have the shape of the member's history, but are private notes or other people's things.
NOT_HISTORY = re.compile(r"(^|/)(notes|likes|hidden)[-/]|collaborations|playback")
ERRORS_FILE = "_errors.json"
LIST_FILE = re.compile(r"(?:^|/)(?:lists[-/])?list-([^/]+)\.json$")


def load_json(text: str, budget: Budget) -> Any:
    budget.spend(cells=sum(map(text.count, ",[{")))
    too_deep = OverLimitError(Reason.TOO_DEEP.about(limit=limits.JSON_DEPTH))
    try:
        document = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise UnreadableError(
            Reason.DAMAGED_JSON.about(line=getattr(error, "lineno", 1))
        ) from error
    level = [document]
    for _ in range(limits.JSON_DEPTH):
        level = [
            child
            for node in level
            if isinstance(node, dict | list)
            for child in (node.values() if isinstance(node, dict) else node)
            if isinstance(child, dict | list)
        ]
    if level:
        raise too_deep
    return document


def read_table(file: str, text: str, budget: Budget) -> Table:
    """A row's "line" is its place in the file's array."""
    items = load_json(text, budget)
    is_list = LIST_FILE.search(file.lower())  # Its name ends with its slug, which can be any word.
    if not isinstance(items, list) or (NOT_HISTORY.search(file.lower()) and not is_list):
        raise UnknownFormatError(Reason.NOT_TRAKT)
    budget.spend(rows=len(items))
    keys = {key for item in items if isinstance(item, dict) for key in item}
    form = next((form for form in FORMATS if keys.issuperset(form.signature)), None)
    if form is None:
        raise UnknownFormatError(Reason.NOT_TRAKT)
    if form is LISTED and is_list:
        form = LIST_ITEMS
    return Table(file, form, [_row(form, line, item) for line, item in enumerate(items, 1)])


def link_lists(tables: list[Table]) -> None:
    """Lists are described in one file and filled in others, named after their id or slug."""
    links = {
        key: row["link"]
        for table in tables
        if table.format is LISTS
        for row in table.rows
        for key in (row["link"], row["slug"])
    }
    for table in tables:
        if table.format is LIST_ITEMS and (found := LIST_FILE.search(table.file.lower())):
            name = PurePosixPath(found[1]).name
            keys = (name, name.partition("-")[0], name.rpartition("-")[0])
            link = next((links[key] for key in keys if key and key in links), "")
            for row in table.rows:
                row.cells["link"] = link


def _row(form: Format, line: int, item: Any) -> Row:
    if not isinstance(item, dict):
        return Row(line, {}, Reason.NOT_AN_OBJECT)
    paths = form.columns | FILM
    if form is LISTS:
        paths |= {"link": "ids.trakt", "slug": "ids.slug"}
    row = Row(line, {what: _text(item, path) for what, path in paths.items()})
    if other := next((name for name in OTHER_TYPES if item.get(name)), None):
        row.cells |= {"type": other, "title": _text(item, "show.title")}
    if row["privacy"] not in ("", "public"):  # "friends" and "link" are narrower than any of ours
        row.cells["only_me"] = "yes"
    if form is COMMENTS and "[spoiler]" in row["text"]:
        row.cells["spoiler"] = "yes"
    if _text(item, "comment.parent_id") not in ("", "0"):
        row.fault = Reason.REPLY
    return row


def _text(node: Any, path: str) -> str:
    for key in path.split("."):
        node = node.get(key) if isinstance(node, dict) else None
    return "" if node is None else str(node)
