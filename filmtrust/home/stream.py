"""The newest entries of a member's friends, of every kind, as one stream."""

from collections.abc import Callable
from datetime import date, datetime
from enum import StrEnum
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import (
    DateField,
    Exists,
    F,
    IntegerField,
    OuterRef,
    Q,
    QuerySet,
    Subquery,
    Value,
)

from accounts.models import Member, Viewer
from movies.models import FilmList, Rating, Review, Viewing
from social.models import Friendship
from social.visibility import prepared_for_viewer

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


# Each verb's model, and its columns for the last four fields of an `Entry`.
_SOURCES: dict[Verb, tuple[Any, tuple[Any, ...]]] = {
    Verb.REVIEWED: (Review, ("film", _NO_ID, "viewing", _NO_DATE)),
    Verb.WATCHED: (Viewing, ("film", "half_stars", "id", "watched_on")),
    Verb.RATED: (Rating, ("film", "half_stars", _NO_ID, _NO_DATE)),
    Verb.LISTED: (FilmList, (_NO_ID, _NO_ID, _NO_ID, _NO_DATE)),
}


def newest_entries(viewer: Member, before: Place | None) -> list[Entry]:
    """A page of them, newest first, and one more if there are more. Imports are left out."""
    entries = [
        Entry(verb, *row)
        for verb in Verb
        for row in (_rows(verb, viewer, before) if before else _FIRST_PAGE[verb](viewer))
    ]
    return sorted(entries, key=attrgetter("place"), reverse=True)[: ENTRIES_PER_PAGE + 1]


def _rows(verb: Verb, viewer: Viewer, before: Place | None = None) -> QuerySet[Any, Any]:
    model, columns = _SOURCES[verb]
    entries: QuerySet[Any] = model.objects.visible_to(viewer).filter(imported=False)
    if before:
        is_earlier = Q(posted_at__lt=before.at) | Q(member__lt=before.member_id)
        entries = entries.filter(is_earlier, posted_at__lte=before.at)
    friends = Friendship.objects.filter(member=viewer.pk)
    if verb == Verb.RATED:
        entries = entries.filter(~Exists(_viewing_with_the_same_stars()))
        friends = _latest_to_post(friends, entries)
    newest = entries.filter(member__in=friends.values("friend"))
    newest = newest.order_by("-posted_at", "-member", "-pk")[: ENTRIES_PER_PAGE + 1]
    return newest.values_list("posted_at", "member", "pk", *columns)


def _viewing_with_the_same_stars() -> QuerySet[Viewing]:
    """Stars given on a viewing are also the rating, which is no second piece of news."""
    same = {name: OuterRef(name) for name in ("member", "film", "half_stars")}
    return Viewing.objects.filter(**same, only_me=False, imported=False)


def _latest_to_post(friends: QuerySet[Friendship], entries: QuerySet[Any]) -> QuerySet[Friendship]:
    """Only these can be on the page. Finding them reads one entry of each friend, not all."""
    own = entries.filter(member=OuterRef("friend")).order_by("-posted_at")
    dated = friends.alias(latest=Subquery(own.values("posted_at")[:1]))
    return dated.order_by(F("latest").desc(nulls_last=True), "-friend")[: ENTRIES_PER_PAGE + 1]


def _first_page(verb: Verb) -> Callable[[Viewer], list[Any]]:
    @prepared_for_viewer
    def first_page(viewer: Viewer) -> QuerySet[Any, Any]:
        return _rows(verb, viewer)

    return first_page


_FIRST_PAGE = {verb: _first_page(verb) for verb in Verb}
