"""What a member's friends have been doing, with each person's run of activity as one item."""

from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, islice
from operator import attrgetter
from typing import Any, NamedTuple

from django.db.models import Value

from accounts.models import Member
from movies.models import Film, FilmList, Rating, Review, Viewing

EVENTS_PER_PAGE = 400
RUNS_PER_PAGE = 8
FILMS_PER_RUN = 6
WRITINGS_PER_RUN = 2

# For each kind of entry: its verb, the column that says what it is about, and its stars.
_SOURCES: dict[Any, tuple[str, str, Any]] = {
    Viewing: ("watched", "film", "half_stars"),
    Rating: ("rated", "film", "half_stars"),
    Review: ("reviewed", "pk", Value(0)),
    FilmList: ("made", "pk", Value(0)),
}


class Event(NamedTuple):
    at: datetime
    member_id: int
    subject_id: int
    half_stars: int | None
    verb: str


@dataclass
class Run:
    member: Member
    at: datetime
    summary: list[tuple[str, int]]
    films: list[tuple[Film, int | None]] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    lists: list[FilmList] = field(default_factory=list)


class Activity(NamedTuple):
    runs: list[Run]
    older_than: datetime | None  # Where the next page starts, if there is one.


def friends_activity(viewer: Member, before: datetime | None = None) -> Activity:
    events = _newest_events(viewer, before)
    by_member = groupby(events[:EVENTS_PER_PAGE], attrgetter("member_id"))
    groups = [list(group) for _, group in islice(by_member, RUNS_PER_PAGE)]
    has_older = sum(map(len, groups)) < len(events)
    return Activity(_runs(groups), groups[-1][-1].at if has_older else None)


def _newest_events(viewer: Member, before: datetime | None) -> list[Event]:
    friend_ids = viewer.friendships.values("friend")
    events: list[Event] = []
    for model, (verb, subject, half_stars) in _SOURCES.items():
        entries = model.objects.visible_to(viewer).filter(member__in=friend_ids, imported=False)
        if before:
            entries = entries.filter(posted_at__lt=before)
        rows = entries.order_by("-posted_at", "-pk").values_list(
            "posted_at", "member", subject, half_stars
        )
        events += (Event(*row, verb) for row in rows[: EVENTS_PER_PAGE + 1])  # type: ignore[call-arg]
    return sorted(events, key=attrgetter("at", "member_id"), reverse=True)


def _runs(groups: list[list[Event]]) -> list[Run]:
    subjects = [_subjects(group) for group in groups]
    stars = [dict(islice((by["watched"] | by["rated"]).items(), FILMS_PER_RUN)) for by in subjects]
    review_ids = [list(by["reviewed"])[:WRITINGS_PER_RUN] for by in subjects]
    list_ids = [list(by["made"])[:WRITINGS_PER_RUN] for by in subjects]

    members = Member.objects.in_bulk({group[0].member_id for group in groups})
    films = Film.objects.in_bulk({pk for ids in stars for pk in ids})
    reviews = Review.objects.select_related("film").in_bulk(
        [pk for ids in review_ids for pk in ids]
    )
    lists = FilmList.objects.in_bulk([pk for ids in list_ids for pk in ids])
    # `if pk in …` passes over whatever has been deleted since the events were read.
    return [
        Run(
            member=members[group[0].member_id],
            at=group[0].at,
            summary=[(verb, len(ids)) for verb, ids in subjects[n].items() if ids],
            films=[(films[pk], half_stars) for pk, half_stars in stars[n].items() if pk in films],
            reviews=[reviews[pk] for pk in review_ids[n] if pk in reviews],
            lists=[lists[pk] for pk in list_ids[n] if pk in lists],
        )
        for n, group in enumerate(groups)
        if group[0].member_id in members
    ]


def _subjects(events: list[Event]) -> dict[str, dict[int, int | None]]:
    """For each verb, what it was done to and with how many half-stars, newest first."""
    subjects: dict[str, dict[int, int | None]] = {verb: {} for verb, _, _ in _SOURCES.values()}
    for event in events:
        subjects[event.verb].setdefault(event.subject_id, event.half_stars)
    # Logging a film with stars also rates it, which is one piece of news and not two.
    for film_id in subjects["watched"].keys() & subjects["rated"].keys():
        subjects["watched"][film_id] = subjects["rated"].pop(film_id)
    return subjects
