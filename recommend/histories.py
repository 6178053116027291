"""Reads what members have said about films, for a ranking. Each read is one query."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from accounts.models import Member, Viewer
from common.prepared import prepared
from movies.models import Mark, Rating, Viewing
from recommend.columns import columns, constant
from recommend.engine.arrays import Ids, positions
from recommend.engine.forecast.friends import FRIENDS_HEARD, Opinions
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.models import Dismissal, StoredModel
from recommend.stored_model import model_for
from social.models import Friendship
from social.visibility import can_see, prepared_for_viewer

# The kinds of row. `_HEARD` is a friend's rating, and `_TRUSTED` has trust in place of stars.
_RATED, _SEEN, _WANTED, _DISMISSED, _HEARD, _TRUSTED, _STAMP = range(7)
_Row = tuple[int, int, int, int]  # member, film, half stars, kind


class OwnHistory(NamedTuple):
    model: Model
    history: History
    friends: Ids  # who gave each of the history's opinions


def own_history(member: Member) -> OwnHistory:
    """For the member's eyes alone: it has their only-me entries and their true trust values."""
    members, films, _, kinds = table = columns(_own_rows(member), 4)
    model = model_for(int(films[kinds == _STAMP].sum()))
    return OwnHistory(model, _history(table), members[kinds == _HEARD])


def shared_histories(members: Sequence[Member]) -> list[History]:
    """For results that others see: no only-me entry, no "Not for me" and no trust."""
    table = columns(_shared_rows([member.pk for member in members]), 4)
    return [_history(table[:, table[0] == member.pk]) for member in members]


def heard_ratings(viewer: Viewer) -> QuerySet[Rating]:
    """The ratings of the viewer's most trusted friends."""
    listed = Friendship.objects.filter(can_see(viewer, "friend__"), member=viewer.pk)
    friends = listed.order_by("-trust", "friend").values("friend")[:FRIENDS_HEARD]
    # Not a join, which SQLite would start from a popular film's many raters.
    return Rating.objects.visible_to(viewer).filter(member__in=friends)


@prepared_for_viewer
def _own_rows(viewer: Viewer) -> QuerySet[Any, _Row]:
    own = {"member": viewer.pk}
    return StoredModel.objects.values_list(
        constant(0), "stamp", constant(0), constant(_STAMP)
    ).union(
        *_entry_rows(
            Rating.objects.filter(**own), Viewing.objects.filter(**own), Mark.objects.filter(**own)
        ),
        Dismissal.objects.filter(**own).values_list(
            "member", "film", constant(0), constant(_DISMISSED)
        ),
        Friendship.objects.filter(**own).values_list(
            "friend", constant(0), "trust", constant(_TRUSTED)
        ),
        heard_ratings(viewer).values_list("member", "film", "half_stars", constant(_HEARD)),
        all=True,
    )


@prepared
def _shared_rows(member_ids: list[int]) -> QuerySet[Any, _Row]:
    first, *others = _entry_rows(
        Rating.objects.shared().filter(member__in=member_ids),
        Viewing.objects.shared().filter(member__in=member_ids),
        Mark.objects.shared().filter(member__in=member_ids),
    )
    return first.union(*others, all=True)


def _entry_rows(
    ratings: QuerySet[Rating], viewings: QuerySet[Viewing], marks: QuerySet[Mark]
) -> list[QuerySet[Any, _Row]]:
    wanted, seen = Mark.Kind.WATCHLIST, (Mark.Kind.SEEN, Mark.Kind.FAVOURITE)
    return [
        ratings.values_list("member", "film", "half_stars", constant(_RATED)),
        viewings.values_list("member", "film", constant(0), constant(_SEEN)),
        marks.filter(kind__in=seen).values_list("member", "film", constant(0), constant(_SEEN)),
        marks.filter(kind=wanted).values_list("member", "film", constant(0), constant(_WANTED)),
    ]


def _history(table: Ids) -> History:
    members, films, half_stars, kinds = table
    grades, rated, heard = half_stars.astype(np.uint8), kinds == _RATED, kinds == _HEARD
    friends, trust = members[kinds == _TRUSTED], grades[kinds == _TRUSTED]
    by_id = np.argsort(friends)
    heard_trust = trust[by_id[positions(friends[by_id], members[heard])]]
    return History(
        rated=films[rated],
        half_stars=grades[rated],
        seen=films[kinds == _SEEN],
        wanted=films[kinds == _WANTED],
        dismissed=films[kinds == _DISMISSED],
        opinions=Opinions(films[heard], grades[heard], heard_trust),
    )
