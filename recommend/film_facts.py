"""What the forecast is told of films: their rows, and the starter catalogue's labels."""

import csv
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from django.conf import settings

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.tmdb_terms import publishable
from movies.models import Film
from recommend.engine.arrays import Ids
from recommend.engine.forecast.facts import Facts, FilmRow, Labels

NO_IMDB_ID = -1

_Row = tuple[int, int | None, int, list[str], str]


class KnownFilms(NamedTuple):
    facts: Facts
    imdb_numbers: Ids  # for each of `facts.films`


def site_films() -> KnownFilms:
    """Without what came from TMDB, whose terms allow no machine learning."""
    films = Film.objects.order_by("pk")
    ours = {
        film.pk: _row(film.pk, publishable(film))
        for film in films.exclude(tmdb_fetched_at=None).iterator()
    }
    rows = films.values_list("pk", "year", "genre_mask", "directors", "imdb_id")
    return _known(ours.get(row[0], row) for row in rows.iterator(10_000))


def described_films(films: dict[int, FilmDescription]) -> KnownFilms:
    return _known(_row(pk, film) for pk, film in sorted(films.items()))


def _row(pk: int, film: Film | FilmDescription) -> _Row:
    return pk, film.year, film.genre_mask, list(film.directors), film.imdb_id


def _known(rows: Iterable[_Row]) -> KnownFilms:
    labels, unlabelled = _starter_labels(), Labels()
    films, numbers = [], []
    for pk, year, genre_mask, directors, imdb_id in rows:
        director = min(directors, default="")  # Sources list a pair of directors in either order.
        films.append(FilmRow(pk, year, genre_mask, director, labels.get(imdb_id, unlabelled)))
        numbers.append(int(imdb_id[2:]) if imdb_id else NO_IMDB_ID)
    return KnownFilms(Facts.of(films), np.array(numbers, np.int64))


@cache
def _starter_labels() -> dict[str, Labels]:
    with (settings.ASSETS_DIR / "fixtures" / "films.csv").open(encoding="utf-8") as file:
        return {
            row["imdb_id"]: Labels(
                int(row["reach"]),
                int(row["acclaim"]),
                tuple(map(int, row["traits"])),
                row["series"],
            )
            for row in csv.DictReader(file)
            if row["imdb_id"]
        }
