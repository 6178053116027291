"""The same history in the CSV that Letterboxd imports."""

import re
from collections.abc import Iterable, Iterator

from django.utils.text import slugify

from filmtrust.export.history import Cells, MemberHistory
from filmtrust.export.letterboxd_html import letterboxd_html
from movies.catalogue.tmdb_terms import publishable
from movies.imports.reading.cells import defuse
from movies.imports.reading.formats import ONLY_ME_FOLDER
from movies.imports.scores import out_of_five
from movies.models import Film, Mark, Rating, Review, Viewing

FILM = ("LetterboxdURI", "tmdbID", "imdbID", "Title", "Year", "Directors")
DIARY = (*FILM, "Rating", "WatchedDate", "Rewatch", "Tags", "Review")
MAX_BYTES = 1_000_000  # Letterboxd's limit for one file


def files(history: MemberHistory) -> Iterator[tuple[str, bytes]]:
    # Letterboxd's columns can't say "only me", so those entries must not ride in with the rest.
    for only_me, folder in ((False, "letterboxd"), (True, f"letterboxd/{ONLY_ME_FOLDER}")):
        for name, columns, rows in _tables(history, only_me):
            for number, content in enumerate(_split(columns, rows), 1):
                yield f"{folder}/{name}-{number}.csv", content


def _tables(
    history: MemberHistory, only_me: bool
) -> Iterator[tuple[str, tuple[str, ...], Iterable[Cells]]]:
    films = history.films
    yield "diary", DIARY, _diary(history, only_me)
    ratings = [rating for rating in history.ratings if rating.only_me == only_me]
    yield (
        "rated",
        (*FILM, "Rating"),
        (_film(films[each.film_id]) | _rating(each) for each in ratings),
    )
    for kind in Mark.Kind.values:
        marks = [mark for mark in history.marks if (mark.kind, mark.only_me) == (kind, only_me)]
        yield kind, FILM, (_film(films[mark.film_id]) for mark in marks)
    for number, film_list in enumerate(history.lists, 1):
        items = history.items[film_list.pk]
        if items := [item for item in items if (item.only_me or film_list.only_me) == only_me]:
            rows = (
                _film(films[item.film_id]) | {"Review": letterboxd_html(item.note)}
                for item in items
            )
            yield f"lists/{number}-{slugify(film_list.title)[:60]}", (*FILM, "Review"), rows


def _diary(history: MemberHistory, only_me: bool) -> Iterator[Cells]:
    rows = {
        viewing.pk: _film(history.films[viewing.film_id])
        | _rating(viewing)
        | {"WatchedDate": viewing.watched_on, "Rewatch": "true" if viewing.rewatch else ""}
        | {"Tags": history.tags_of(viewing)}
        for viewing in history.viewings
        if viewing.only_me == only_me
    }
    alone: list[Review] = []
    for review in history.reviews:
        if review.only_me == only_me:
            row = rows.get(review.viewing_id or 0)
            if row is None or "Review" in row:
                alone.append(review)
            else:
                row["Review"] = letterboxd_html(review.text)
    yield from rows.values()
    for review in alone:
        yield _film(history.films[review.film_id]) | {"Review": letterboxd_html(review.text)}


def _film(film: Film) -> Cells:
    ids = (film.letterboxd_uri, film.tmdb_id, film.imdb_id)
    own = publishable(film)
    return dict(zip(FILM, (*ids, own.title, own.year, ", ".join(own.directors)), strict=True))


def _rating(entry: Rating | Viewing) -> Cells:
    if entry.half_stars is None:
        return {}
    score = out_of_five(entry.half_stars, entry.original_score, entry.original_scale)
    return {"Rating": f"{score:g}"}


def _split(columns: tuple[str, ...], rows: Iterable[Cells]) -> Iterator[bytes]:
    header = (",".join(columns) + "\n").encode()
    content = bytearray(header)
    for row in rows:
        line = (",".join(_cell(row.get(column)) for column in columns) + "\n").encode()
        if len(content) + len(line) > MAX_BYTES:
            yield bytes(content)
            content = bytearray(header)
        content += line
    if content != header:
        yield bytes(content)


def _cell(value: object) -> str:
    """Letterboxd wants a backslash before a quotation mark, where CSV has a second mark."""
    text = defuse(str(value)) if value else ""
    if not re.search(r'[",;\n\\]', text):
        return text
    escaped = re.sub(r'(?<!\\)(\\+)(?="|\Z)', r"\1\1", text).replace('"', r"\"")
    return f'"{escaped}"'
