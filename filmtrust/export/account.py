"""All that is not film history. It is never imported: a name may be a stranger's elsewhere."""

import re
from collections.abc import Iterator
from typing import Any

from django.db.models import QuerySet

from accounts.models import Member
from clubs.models import DateVote, Night, NightVote
from connect.models import FollowedDiary, MediaServer, RadarrList
from connect.tokens import tokens_of
from filmtrust.export.history import Cells
from filmtrust.moderation.models import Action, Report
from movies.catalogue.tmdb_terms import publishable
from movies.models import Comment, Film, Like, Review

PROFILE = (
    "username",
    "display_name",
    "email",
    "bio",
    "is_public",
    "time_zone",
    "language",
    "country",
    "joined_at",
)
REVIEW = {"Title": "review__film__title", "Year": "review__film__year", "Review": "review"}
_FILM_FACT = re.compile(r"(?P<film>(?:\w+__)?film)__(?P<fact>\w+)")


def profile(member: Member) -> dict[str, Any]:
    return {name: getattr(member, name) for name in PROFILE}


def tables(member: Member) -> Iterator[tuple[str, tuple[str, ...], list[Cells]]]:
    friends = {"Date": "created_at", "Member": "friend__username", "Trust": "trust"}
    yield _table("friends", member.friendships.all(), friends)
    blocks = {"Date": "created_at", "Member": "blocked__username"}
    yield _table("blocks", member.blocks.all(), blocks)
    mail = {"Topic": "topic", "Frequency": "frequency"}
    yield _table("mail-choices", member.mail_choices.all(), mail)
    invitations = {"Expires": "expires_at", "Uses": "uses", "Most uses": "max_uses"}
    yield _table("invitations", member.invitations.all(), invitations)
    tokens = {"Date": "created_at", "Name": "name", "Last used": "last_used_at"}
    tokens |= {"Writes": "can_write", "Reads trust": "reads_trust"}
    yield _table("api-tokens", tokens_of(member), tokens)
    reports = {"Date": "posted_at", "Reason": "reason"}
    yield _table("reports", Report.objects.filter(reporter=member), reports)
    removed = {"Date": "created_at", "Film": "film", "Text": "text", "Note": "note"}
    yield _table("removed", Action.objects.filter(member=member).exclude(text=""), removed)
    dismissed = {"Date": "created_at", "Title": "film__title", "Year": "film__year"}
    yield _table("not-for-me", member.dismissals.all(), dismissed)
    clubs = {"Joined": "joined_at", "Club": "club__name", "Organiser": "is_organiser"}
    yield _table("clubs", member.memberships.all(), clubs)
    nights = {"Date": "date", "Name": "title", "Film": "film__title", "Hour": "time"}
    nights |= {"Time zone": "time_zone", "Place": "place", "Theme": "theme", "Note": "note"}
    yield _table("movie-nights-hosted", member.hosted_nights.all(), nights)
    places = member.night_places.filter(night__in=Night.objects.visible_to(member))
    answers = {"Date": "night__date", "Name": "night__title", "Answer": "state"}
    yield _table("movie-night-answers", places, answers)
    dates = {"Night": "guest__night__title", "Date": "option__date", "Hour": "option__time"}
    yield _table("movie-night-dates", DateVote.objects.filter(guest__in=places), dates)
    messages = {"Date": "posted_at", "Message": "text", "Spoiler": "spoiler"}
    yield _table("movie-night-messages", member.night_messages.all(), messages)
    votes = {"Date": "guest__night__date", "Title": "film__title", "Year": "film__year"}
    yield _table("movie-night-votes", NightVote.objects.filter(guest__member=member), votes)
    diary = FollowedDiary.objects.filter(member=member).exclude(name="")
    yield _table("letterboxd", diary, {"Name": "name", "Last read": "worked_at"})
    servers = {"Date": "created_at", "Server": "kind", "User": "user_name", "Only me": "only_me"}
    yield _table("media-servers", MediaServer.objects.filter(member=member), servers)
    radarr = {"Date": "created_at", "List": "film_list__title", "Club": "club__name"}
    yield _table("radarr", RadarrList.objects.filter(member=member), radarr)

    # The member's own words are theirs, but a review that is now hidden from them stays hidden.
    visible = Review.objects.visible_to(member)
    responses: tuple[tuple[str, QuerySet[Any], dict[str, str]], ...] = (
        ("comments", Comment.objects.filter(member=member), {"Comment": "text"}),
        ("likes", Like.objects.filter(member=member), {}),
    )
    for name, mine, own in responses:
        about = {"Date": "posted_at"} | REVIEW | {"Reviewer": "review__member__username"}
        file, columns, rows = _table(name, mine.filter(review__in=visible), about | own)
        rows += _table(name, mine.exclude(review__in=visible), {"Date": "posted_at"} | own)[2]
        yield file, columns, rows


def _table(
    name: str, rows: QuerySet[Any], fields: dict[str, str]
) -> tuple[str, tuple[str, ...], list[Cells]]:
    """A film's facts are read through `publishable`, so the query asks only for its id."""
    facts = {column: found for column, path in fields.items() if (found := _FILM_FACT.match(path))}
    paths = fields | {column: found["film"] for column, found in facts.items()}
    values = rows.order_by("pk").values_list(*paths.values())
    table = [dict(zip(fields, row, strict=True)) for row in values]
    film_ids = {cells[column] for cells in table for column in facts} - {None}
    films = {pk: publishable(film) for pk, film in Film.objects.in_bulk(film_ids).items()}
    for cells in table:
        for column, found in facts.items():
            film = films.get(cells[column])
            cells[column] = getattr(film, found["fact"]) if film else None
    return f"account/{name}.csv", tuple(fields), table
