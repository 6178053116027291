"""What a member's friends have been doing, with each person's run of activity as one item."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Q, Value

from accounts.models import Member
from movies.models import Film, FilmList, Rating, Review, Viewing

EVENTS_PER_PAGE = 200
RUNS_PER_PAGE = 8
FILMS_PER_RUN = 6
WRITINGS_PER_RUN = 2

# For each kind of entry: its verb, its film and its stars. A review tells more than a viewing,
# and a viewing more than a rating, so the first verb that fits a film is the one that is used.
_SOURCES: dict[Any, tuple[str, Any, Any]] = {
    Review: ("reviewed", "film", Value(0)),
    Viewing: ("watched", "film", "half_stars"),
    Rating: ("rated", "film", "half_stars"),
    FilmList: ("made", Value(-1), Value(0)),
}
_VERBS = [verb for verb, _, _ in _SOURCES.values()]


class Event(NamedTuple):
    verb: str
    at: datetime
    member_id: int
    entry_id: int
    film_id: int
    half_stars: int | None


@dataclass
class Run:
    member: Member
    at: datetime
    summary: list[tuple[str, int]]
    reviews: list[tuple[Review, int | None]]
    films: list[tuple[Film, int | None]]
    lists: list[FilmList]


class Place(NamedTuple):
    """A point in the stream. The member tells apart events that have the same time."""

    at: datetime
    member_id: int


class Activity(NamedTuple):
    runs: list[Run]
    older_than: Place | None  # Where the next page starts, if there is one.


def friends_activity(viewer: Member, before: Place | None = None) -> Activity:
    events = _newest_events(viewer, before)
    by_member = groupby(events[:EVENTS_PER_PAGE], attrgetter("member_id"))
    groups = [list(group) for _, group in islice(by_member, RUNS_PER_PAGE)]
    shown = sum(map(len, groups))
    last = events[shown - 1] if shown < len(events) else None
    return Activity(_runs([*map(_Outline, groups)]), last and Place(last.at, last.member_id))


def _newest_events(viewer: Member, before: Place | None) -> list[Event]:
    friend_ids = list(viewer.friendships.values_list("friend", flat=True))
    events: list[Event] = []
    for model, (verb, film, half_stars) in _SOURCES.items():
        entries = model.objects.visible_to(viewer).filter(member__in=friend_ids, imported=False)
        if before:
            entries = entries.filter(
                Q(posted_at__lt=before.at) | Q(posted_at=before.at, member__lt=before.member_id)
            )
        newest = entries.order_by("-posted_at", "-member", "-pk")[: EVENTS_PER_PAGE + 1]
        rows = newest.values_list("posted_at", "member", "pk", film, half_stars)
        events += (Event(verb, *row) for row in rows)
    return sorted(events, key=attrgetter("at", "member_id"), reverse=True)


class _Outline:
    """What a run will show, as ids."""

    def __init__(self, events: list[Event]) -> None:
        self.latest = events[0]
        self.stars = {event.film_id: event.half_stars for event in events[::-1] if event.half_stars}
        lists = [event for event in events if event.verb == "made"]
        about_film: dict[int, Event] = {}
        for event in sorted(events, key=lambda event: _VERBS.index(event.verb)):
            if event.verb != "made":
                about_film.setdefault(event.film_id, event)
        told = list(about_film.values())
        reviews = [event for event in told if event.verb == "reviewed"][:WRITINGS_PER_RUN]
        self.summary = list(Counter(event.verb for event in told + lists).items())
        self.review_ids = [event.entry_id for event in reviews]
        self.film_ids = [event.film_id for event in told[len(reviews) :]][:FILMS_PER_RUN]
        self.list_ids = [event.entry_id for event in lists][:WRITINGS_PER_RUN]


def _runs(outlines: list[_Outline]) -> list[Run]:
    """Passes over whatever has been deleted since the events were read."""
    members = Member.objects.in_bulk({run.latest.member_id for run in outlines})
    films = Film.objects.in_bulk({pk for run in outlines for pk in run.film_ids})
    lists = FilmList.objects.in_bulk({pk for run in outlines for pk in run.list_ids})
    review_ids = {pk for run in outlines for pk in run.review_ids}
    reviews = Review.objects.select_related("film").in_bulk(review_ids)
    return [
        Run(
            member=members[run.latest.member_id],
            at=run.latest.at,
            summary=run.summary,
            reviews=[
                (reviews[pk], run.stars.get(reviews[pk].film_id))
                for pk in run.review_ids
                if pk in reviews
            ],
            films=[(films[pk], run.stars.get(pk)) for pk in run.film_ids if pk in films],
            lists=[lists[pk] for pk in run.list_ids if pk in lists],
        )
        for run in outlines
        if run.latest.member_id in members
    ]
