"""The films that a new site starts with."""

import csv

from django.conf import settings
from django.db import transaction

from common.batching import batched
from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.catalogue.duplicates import find_duplicates
from movies.catalogue.facts import Source
from movies.catalogue.matching import match_unasked
from movies.catalogue.writes import store_from_source
from movies.models import Catalogue, Film
from movies.models.films import WELL_KNOWN

# Raise it with any change to films.csv, and give it to the new rows.
EDITION = 2
_EVERY_EDITION = 9_999
_FILMS_PER_STEP = 500


def starter_films() -> list[FilmDescription]:
    return list(_editions())


def load_starter_films() -> int:
    """Gives the site each edition once, and returns how many films that added.

    A film of an earlier edition is only filled in: if it is missing, a moderator removed it.
    """
    had = Catalogue.current().starter_edition
    if had >= EDITION:
        return 0
    editions, before = _editions(), Film.objects.count()
    for step in batched(editions, _FILMS_PER_STEP):
        with transaction.atomic():
            Catalogue.lock()
            rows = zip(step, _films_here(step) if before else [None] * len(step), strict=True)
            wanted = [(row, film) for row, film in rows if film or editions[row] > had]
            store_from_source(wanted, Source.STARTER)
    if before:
        find_duplicates()
    Catalogue.objects.update(starter_edition=EDITION)
    return Film.objects.count() - before


@transaction.atomic
def decline_starter_films() -> None:
    """For a site that holds a data set, whose films are all that it should have."""
    Catalogue.lock()
    Catalogue.objects.update(starter_edition=_EVERY_EDITION)


def _films_here(rows: list[FilmDescription]) -> list[Film | None]:
    """The first edition had no ids. Its film comes before a member's copy that has the id."""
    names = [FilmDescription(row.title, row.year, directors=row.directors) for row in rows]
    by_name, by_all = (match_unasked(each, from_source=True) for each in (names, rows))
    return [
        named.film if named.film and named.film.fame and not named.film.imdb_id else match.film
        for named, match in zip(by_name, by_all, strict=True)
    ]


def _editions() -> dict[FilmDescription, int]:
    with (settings.ASSETS_DIR / "fixtures" / "films.csv").open(encoding="utf-8") as file:
        return {_describe(row): int(row["edition"]) for row in csv.DictReader(file)}


def _describe(row: dict[str, str]) -> FilmDescription:
    local_titles = (cell.partition("=") for cell in row["local_titles"].split("|"))
    return FilmDescription(
        title=row["title"],
        original_title=row["original_title"],
        other_titles=tuple(row["other_titles"].split("|")),
        local_titles=tuple((language, title) for language, _, title in local_titles),
        year=int(row["year"]),
        runtime=int(row["runtime"] or 0),
        directors=tuple(row["directors"].split("|")),
        genre_mask=genre_mask(row["genres"]),
        countries=tuple(row["countries"].split("|")),
        language=row["language"],
        cast=tuple(row["cast"].split("|")),
        line=row["line"],
        series=row["series"],
        imdb_id=row["imdb_id"],
        tmdb_id=int(row["tmdb_id"] or 0),
        afi_rank=int(row["afi_rank"]) if row["afi_rank"] else None,
        fame=WELL_KNOWN + int(row["reach"]),
    )
