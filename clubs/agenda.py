"""A member's next night, and what waits for them. Home, digests and the club pages read these."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from accounts.models import Member, Viewer
from clubs.models import DateOption, DateVote, Guest, Night, NightVote, SheetColumn
from clubs.models.nights import NightQuerySet
from clubs.nights.reminders import TIME_TO_SCORE
from clubs.record.scores import own_viewings
from clubs.sheets.columns import unaccepted_columns
from social.visibility import can_see, prepared_for_viewer

MOST_NIGHTS = 50
NIGHTS_OF_A_FILM = 5
NIGHTS_LOOKED_AHEAD = 6


class Action(StrEnum):
    SCORE = "score"
    NAME_FILM = "name_film"
    PICK = "pick"
    PICK_INSTEAD = "pick_instead"
    VOTE_ON_DATES = "vote_on_dates"
    ANSWER = "answer"
    VOTE = "vote"
    ACCEPT_SCORES = "accept_scores"


@dataclass(frozen=True)
class Todo:
    """`clubs/components/todo.html` says it in a sentence."""

    action: Action
    night: Night | None = None
    column: SheetColumn | None = None

    @property
    def club_id(self) -> int | None:
        subject = self.night or self.column
        return subject.club_id if subject else None

    def get_absolute_url(self) -> str:
        if self.column:
            return reverse("club-columns", args=[self.column.club_id])
        part = "#votes" if self.action in (Action.PICK, Action.PICK_INSTEAD, Action.VOTE) else ""
        return self.night.get_absolute_url() + part if self.night else ""


def nights_of(member: Member) -> NightQuerySet:
    """With all that `clubs/components/night_card.html` shows."""
    return Night.objects.of(member).select_related("host", "film", "club")


@prepared_for_viewer
def nights_with_film(viewer: Viewer, film_id: int) -> QuerySet[Night]:
    """For the film's page. The viewer is a member."""
    assert isinstance(viewer, Member)
    nights = Night.objects.of(viewer).going_ahead().filter(film=film_id)
    return nights.only("token", "title", "date").order_by("-ends_at")[:NIGHTS_OF_A_FILM]


def next_nights(member: Member) -> list[Night]:
    """The soonest that is going ahead, after any called off before it: guests might still turn up.

    Those that the member has said no to are left out.
    """
    nights = []
    for night in _soonest_nights(member, timezone.now()):
        nights.append(night)
        if not night.is_called_off:
            break
    return nights


def waiting_for(member: Member) -> list[Todo]:
    """Scores first, then one thing for each night to come, soonest first."""
    places = _current_places(member, timezone.now() - TIME_TO_SCORE)
    ended = [place.night for place in reversed(places) if place.night.is_over]
    return [
        *_for_ended_nights(member, ended),
        *(
            Todo(action, place.night)
            for place in places
            if not place.night.is_over and (action := _next_step(place))
        ),
        *(Todo(Action.ACCEPT_SCORES, column=column) for column in _offered_columns(member)),
    ]


def _for_ended_nights(member: Member, nights: list[Night]) -> list[Todo]:
    watched = [night for night in nights if night.is_watched]
    logged = own_viewings(member, watched) if watched else {}
    unscored = [n for n in watched if n.pk not in logged or logged[n.pk].half_stars is None]
    # Nobody can score a night whose film was never named.
    unnamed = [n for n in nights if n.host_id == member.pk and n.date and not n.film_id]
    return [
        *(Todo(Action.SCORE, night) for night in unscored),
        *(Todo(Action.NAME_FILM, night) for night in unnamed),
    ]


def _next_step(place: Any) -> Action | None:
    """For a row of `_current_places`."""
    night = place.night
    if night.is_watched:
        return None
    if not night.film_id and not night.has_vote:
        if night.picker_id == place.member_id:
            return Action.PICK
        if night.host_id == place.member_id and not place.expects_picker:
            return Action.PICK_INSTEAD
    if place.offers_dates and not place.chose_dates:
        return Action.VOTE_ON_DATES
    if place.state == Guest.State.INVITED and not place.offers_dates:
        return Action.ANSWER
    if not night.film_id and night.has_vote and place.state in Guest.VOTING and not place.voted:
        return Action.VOTE
    return None


@prepared_for_viewer
def _soonest_nights(viewer: Viewer, now: datetime) -> QuerySet[Night]:
    assert isinstance(viewer, Member)
    nights = nights_of(viewer).not_declined_by(viewer).exclude(is_called_off=True, date=None)
    return nights.upcoming(now)[:NIGHTS_LOOKED_AHEAD]


@prepared_for_viewer
def _current_places(viewer: Viewer, ended_after: datetime) -> QuerySet[Guest]:
    """Where the viewer is expected, soonest first. A host who said no still runs the night."""
    assert isinstance(viewer, Member)
    night = Night.objects.visible_to(viewer).going_ahead().filter(pk=OuterRef("night"))
    places = Guest.objects.filter(
        Q(state__in=Guest.EXPECTED) | Q(night__host=viewer.pk, night__film=None),
        Exists(night.filter(is_imported=False, ends_at__gt=ended_after)),
        member=viewer.pk,
    )
    return (
        places.annotate(
            expects_picker=Exists(
                Guest.objects.filter(
                    can_see(viewer, "member__"),
                    night=OuterRef("night"),
                    member=OuterRef("night__picker"),
                    state__in=Guest.EXPECTED,
                )
            ),
            offers_dates=Exists(DateOption.objects.filter(night=OuterRef("night"))),
            chose_dates=Exists(DateVote.objects.filter(guest=OuterRef("pk"))),
            voted=Exists(NightVote.objects.filter(guest=OuterRef("pk"))),
        )
        .select_related("night__film")
        .order_by("night__ends_at", "pk")[:MOST_NIGHTS]
    )


@prepared_for_viewer
def _offered_columns(viewer: Viewer) -> QuerySet[SheetColumn]:
    assert isinstance(viewer, Member)
    return unaccepted_columns(viewer).filter(member=viewer.pk)
