"""Filling an empty site from a data set."""

import json
from collections.abc import Iterator, Mapping
from types import MappingProxyType
from typing import Any

import numpy as np
from django.contrib.auth.hashers import make_password
from django.core.exceptions import ValidationError
from django.db import connection, transaction
from numpy.typing import NDArray

from accounts.models import Member
from common.batching import batched
from common.bulk import insert_rows, reset_sequences, update_statistics
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.starter import decline_starter_films
from movies.models import Film, Rating, Review
from movies.models.films import next_revision
from movies.stars import HALF_STARS
from movies.tallies import tally_fields
from recommend.engine.arrays import Ids
from recommend.engine.dataset import Dataset
from social.changes import changing_network, start_new_epoch
from social.models import Friendship

ROWS_AT_ONCE = 10_000

Descriptions = Mapping[int, FilmDescription]
NO_DESCRIPTIONS: Descriptions = MappingProxyType({})


def require_empty_site() -> None:
    if Member.objects.exists():
        raise ValidationError(
            "This site has members, and only an empty site can be filled.", code="site_not_empty"
        )


def load_dataset(
    dataset: Dataset,
    films: Descriptions = NO_DESCRIPTIONS,
    *,
    password: str | None = None,
    public: bool = False,
) -> None:
    """All or nothing. Film 7 gets id 7. Member 7 is named u7, and members are numbered from 1."""

    def pks(members: Ids) -> Ids:
        return dataset.members.searchsorted(members) + 1

    ratings, edges, reviews = dataset.ratings, dataset.edges, dataset.reviews
    authors = pks(np.array([review.member for review in reviews], np.int64)).tolist()
    # Every id comes from the data set's own lists. To check them, SQLite would read a film for
    # each rating, and such reads slow down as the transaction grows.
    with connection.constraint_checks_disabled(), changing_network():
        require_empty_site()
        _replace_films(dataset, films)
        insert_rows(
            Member(password=make_password(password), is_public=public),
            ["id", "username"],
            enumerate((f"u{member}" for member in dataset.members.tolist()), start=1),
        )
        # A data set's values are no secret, so they are passed on as they are.
        insert_rows(
            Friendship(),
            ["member", "friend", "trust", "passed_on"],
            _rows(pks(edges.members), pks(edges.friends), edges.trust, edges.trust),
        )
        insert_rows(
            Rating(),
            ["member", "film", "half_stars"],
            _rows(pks(ratings.members), ratings.films, ratings.half_stars),
        )
        insert_rows(
            Review(),
            ["member", "film", "text"],
            ((pk, review.film, review.text) for pk, review in zip(authors, reviews, strict=True)),
        )
        reset_sequences([Member, Film])
        start_new_epoch()
        transaction.on_commit(update_statistics)


def _replace_films(dataset: Dataset, described: Descriptions) -> None:
    decline_starter_films()
    Film.objects.all().delete()
    places = dataset.films.searchsorted(dataset.ratings.films)
    histograms = np.zeros((len(dataset.films), len(HALF_STARS)), np.int64)
    np.add.at(histograms, (places, dataset.ratings.half_stars - 1), 1)
    is_described = np.isin(dataset.films, np.array([*described], np.int64))
    revisions = np.arange(len(dataset.films)) + next_revision()
    columns = dataset.films, revisions, histograms
    films = (
        Film(pk=pk, revision=revision, **described[pk].as_fields(), **tally_fields(histogram))
        for pk, revision, histogram in _rows(*(column[is_described] for column in columns))
    )
    for batch in batched(films, ROWS_AT_ONCE):
        Film.objects.bulk_create(batch)
    insert_rows(
        Film(),
        ["id", "revision", "title", "histogram", "rating_count", "average"],
        (_nameless_film(*row) for row in _rows(*(column[~is_described] for column in columns))),
    )


def _nameless_film(pk: int, revision: int, histogram: list[int]) -> tuple[Any, ...]:
    tally = tally_fields(histogram)
    count, average = tally["rating_count"], tally["average"]
    return pk, revision, f"Film {pk}", json.dumps(histogram), count, average


def _rows(*columns: NDArray[Any]) -> Iterator[tuple[Any, ...]]:
    for start in range(0, len(columns[0]), ROWS_AT_ONCE):
        batch = (column[start : start + ROWS_AT_ONCE].tolist() for column in columns)
        yield from zip(*batch, strict=True)
