"""Reads what members have said about films, for a ranking. Each read is one query."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from django.db.models import QuerySet, Value

from accounts.models import Member, Viewer
from movies.models import Mark, Rating, Viewing
from recommend.columns import columns
from recommend.engine.arrays import Ids
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.forecasts import friends_ratings
from recommend.models import Dismissal, StoredModel
from recommend.stored_model import model_for
from social.visibility import prepared_for_viewer

# The kinds of row. A friend's rating has the viewer's trust instead, from 1 to 10.
_RATED, _SEEN, _WANTED, _DISMISSED, _STAMP = 0, -1, -2, -3, -4
_Row = tuple[int, int, int, int]  # member, film, half stars, kind


def model_and_own_history(member: Member) -> tuple[Model, History]:
    """For the member's eyes alone: it has their only-me entries and their true trust values."""
    table = columns(_own_rows(member), 4)
    _, films, _, kinds = table
    return model_for(int(films[kinds == _STAMP].sum())), _history(table)


def shared_histories(members: Sequence[Member]) -> list[History]:
    """For results that others see: no only-me entry, no "Not for me" and no trust."""
    theirs = {"member__in": [member.pk for member in members]}
    first, *others = _entry_rows(
        Rating.objects.shared().filter(**theirs),
        Viewing.objects.shared().filter(**theirs),
        Mark.objects.shared().filter(**theirs),
    )
    table = columns(first.union(*others, all=True), 4)
    return [_history(table[:, table[0] == member.pk]) for member in members]


@prepared_for_viewer
def _own_rows(viewer: Viewer) -> QuerySet[Any, _Row]:
    own = {"member": viewer.pk}
    ratings, trust = friends_ratings(viewer)
    return StoredModel.objects.values_list(Value(0), "stamp", Value(0), Value(_STAMP)).union(
        *_entry_rows(
            Rating.objects.filter(**own), Viewing.objects.filter(**own), Mark.objects.filter(**own)
        ),
        Dismissal.objects.filter(**own).values_list("member", "film", Value(0), Value(_DISMISSED)),
        ratings.values_list("member", "film", "half_stars", trust),
        all=True,
    )


def _entry_rows(
    ratings: QuerySet[Rating], viewings: QuerySet[Viewing], marks: QuerySet[Mark]
) -> list[QuerySet[Any, _Row]]:
    wanted, seen = Mark.Kind.WATCHLIST, (Mark.Kind.SEEN, Mark.Kind.FAVOURITE)
    return [
        ratings.values_list("member", "film", "half_stars", Value(_RATED)),
        viewings.values_list("member", "film", Value(0), Value(_SEEN)),
        marks.filter(kind__in=seen).values_list("member", "film", Value(0), Value(_SEEN)),
        marks.filter(kind=wanted).values_list("member", "film", Value(0), Value(_WANTED)),
    ]


def _history(table: Ids) -> History:
    _, films, half_stars, kinds = table
    grades, rated, heard = half_stars.astype(np.uint8), kinds == _RATED, kinds > 0
    return History(
        rated=films[rated],
        half_stars=grades[rated],
        seen=films[kinds == _SEEN],
        wanted=films[kinds == _WANTED],
        dismissed=films[kinds == _DISMISSED],
        opinions=Opinions(films[heard], grades[heard], kinds[heard].astype(np.uint8)),
    )
