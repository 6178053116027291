"""The newest entries of a member's friends, of every kind, as one stream."""

from datetime import date, datetime
from enum import StrEnum
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import DateField, Exists, IntegerField, OuterRef, Q, QuerySet, Value

from accounts.models import Member
from common.prepared import id_list
from movies.models import FilmList, Rating, Review, Viewing

ENTRIES_PER_PAGE = 100

_NO_ID, _NO_DATE = Value(None, IntegerField()), Value(None, DateField())


class Verb(StrEnum):
    REVIEWED = "reviewed"
    WATCHED = "watched"
    RATED = "rated"
    LISTED = "listed"


class Place(NamedTuple):
    """A point in the stream. The member tells apart entries that have the same time."""

    at: datetime
    member_id: int


class Entry(NamedTuple):
    verb: Verb
    at: datetime
    member_id: int
    pk: int
    film_id: int  # None for a list, which nothing asks for its film.
    half_stars: int | None
    viewing_id: int | None
    watched_on: date | None

    @property
    def place(self) -> Place:
        return Place(self.at, self.member_id)


def newest_entries(viewer: Member, friend_ids: list[int], before: Place | None) -> list[Entry]:
    """A page of them, newest first, and one more if there are more. Imports are left out."""
    # Stars given on a viewing are also the rating, which is no second piece of news.
    same_stars = Viewing.objects.filter(
        member=OuterRef("member"),
        film=OuterRef("film"),
        half_stars=OuterRef("half_stars"),
        only_me=False,
        imported=False,
    )
    ratings = Rating.objects.visible_to(viewer).filter(~Exists(same_stars))
    sources: dict[Verb, tuple[QuerySet[Any], tuple[Any, ...]]] = {
        Verb.REVIEWED: (Review.objects.visible_to(viewer), ("film", _NO_ID, "viewing", _NO_DATE)),
        Verb.WATCHED: (
            Viewing.objects.visible_to(viewer),
            ("film", "half_stars", "id", "watched_on"),
        ),
        Verb.RATED: (ratings, ("film", "half_stars", _NO_ID, _NO_DATE)),
        Verb.LISTED: (FilmList.objects.visible_to(viewer), (_NO_ID, _NO_ID, _NO_ID, _NO_DATE)),
    }
    wanted = Q(member__in=id_list(friend_ids), imported=False)
    if before:
        wanted &= Q(posted_at__lte=before.at)
        wanted &= Q(posted_at__lt=before.at) | Q(member__lt=before.member_id)
    entries: list[Entry] = []
    for verb, (visible, columns) in sources.items():
        newest = visible.filter(wanted).order_by("-posted_at", "-member", "-pk")
        rows = newest.values_list("posted_at", "member", "pk", *columns)
        entries += (Entry(verb, *row) for row in rows[: ENTRIES_PER_PAGE + 1])
    return sorted(entries, key=attrgetter("place"), reverse=True)[: ENTRIES_PER_PAGE + 1]
