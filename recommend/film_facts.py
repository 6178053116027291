"""What the forecast is told of films: their rows, and the starter catalogue's labels."""

import csv
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

import numpy as np
from django.conf import settings

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.tmdb_terms import publishable
from movies.models import Film
from recommend.engine.arrays import Ids
from recommend.engine.forecast.facts import Facts, FilmRow, Labels

NO_IMDB_ID = -1

_Row = tuple[int, int | None, int, Sequence[str], str]


class KnownFilms(NamedTuple):
    facts: Facts
    imdb_numbers: Ids  # for each of `facts.films`


def site_films() -> KnownFilms:
    """TMDB's terms keep what it says out of the forecast."""
    fields = "year", "genre_mask", "directors", "imdb_id"
    plain = Film.objects.filter(tmdb_fetched_at=None).values_list("pk", *fields)
    enriched = Film.objects.exclude(tmdb_fetched_at=None).iterator(2_000)
    others = ((film.pk, *attrgetter(*fields)(publishable(film))) for film in enriched)
    return _known(chain(plain.iterator(10_000), others))


def described_films(films: dict[int, FilmDescription]) -> KnownFilms:
    return _known(_row(pk, film) for pk, film in films.items())


def _row(pk: int, film: Film | FilmDescription) -> _Row:
    return pk, film.year, film.genre_mask, film.directors, film.imdb_id


def _known(rows: Iterable[_Row]) -> KnownFilms:
    labels, unlabelled = _starter_labels(), Labels()
    # By id, since a film that is enriched while the site's are read comes twice.
    films, numbers = {}, {}
    for pk, year, genre_mask, directors, imdb_id in rows:
        director = min(directors, default="")  # Sources list a pair of directors in either order.
        films[pk] = FilmRow(pk, year, genre_mask, director, labels.get(imdb_id, unlabelled))
        numbers[pk] = int(imdb_id[2:]) if imdb_id else NO_IMDB_ID
    return KnownFilms(
        Facts.of(films.values()), np.array([numbers[pk] for pk in sorted(films)], np.int64)
    )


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
