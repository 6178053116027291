"""A member's next night, and what waits for them. Home, digests and the club pages read these."""

from dataclasses import dataclass
from enum import StrEnum

from django.db.models import Exists, OuterRef, QuerySet
from django.urls import reverse

from accounts.models import Member, Viewer
from clubs.models import DateOption, DateVote, Guest, Membership, Night, NightVote, SheetColumn
from clubs.models.nights import NightQuerySet
from clubs.nights.reminders import just_ended, just_watched
from clubs.record.scores import own_viewings
from clubs.sheets.columns import unaccepted_columns
from common.prepared import prepared
from social.visibility import prepared_for_viewer

MOST_NIGHTS = 50
NIGHTS_OF_A_FILM = 5


class Action(StrEnum):
    SCORE = "score"
    NAME_FILM = "name_film"
    PICK = "pick"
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
        part = "#votes" if self.action in (Action.PICK, Action.VOTE) else ""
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


def has_an_agenda(member: Member) -> bool:
    """A quick look, which spares Home the reads below for a member with no club and no night."""
    return bool(_with_a_club_or_a_night(member.pk))


@prepared
def _with_a_club_or_a_night(member_id: int) -> QuerySet[Member, int]:
    has_club = Exists(Membership.objects.filter(member=member_id))
    has_night = Exists(Guest.objects.filter(member=member_id))
    return Member.objects.filter(has_club | has_night, pk=member_id).values_list("pk", flat=True)


def next_night(member: Member) -> Night | None:
    """The soonest that is going ahead, unless the member has said no to it."""
    declined = member.night_places.filter(state=Guest.State.DECLINED).values("night")
    return nights_of(member).exclude(pk__in=declined).going_ahead().upcoming().first()


def waiting_for(member: Member) -> list[Todo]:
    """Scores first, then one thing for each night to come, soonest first."""
    expected = member.night_places.filter(state__in=Guest.EXPECTED)
    recent = just_watched().filter(pk__in=expected.values("night")) & nights_of(member)
    watched = list(recent.select_related("film").order_by("-ends_at")[:MOST_NIGHTS])
    logged = own_viewings(member, watched)
    todos = [
        Todo(Action.SCORE, night)
        for night in watched
        if night.pk not in logged or logged[night.pk].half_stars is None
    ]
    # Nobody can score a night whose vote was never settled.
    unnamed = just_ended().filter(host=member, film=None, date__isnull=False)
    todos += [Todo(Action.NAME_FILM, night) for night in unnamed.order_by("pk")[:MOST_NIGHTS]]
    todos += _for_nights_to_come(member, expected)
    columns = unaccepted_columns(member).filter(member=member)
    return todos + [Todo(Action.ACCEPT_SCORES, column=column) for column in columns]


def _for_nights_to_come(member: Member, expected: QuerySet[Guest]) -> list[Todo]:
    places = (
        expected.filter(night__in=Night.objects.visible_to(member).going_ahead().upcoming())
        .annotate(
            offers_dates=Exists(DateOption.objects.filter(night=OuterRef("night"))),
            chose_dates=Exists(DateVote.objects.filter(guest=OuterRef("pk"))),
            voted=Exists(NightVote.objects.filter(guest=OuterRef("pk"))),
        )
        .select_related("night__film")
        .order_by("night__ends_at", "pk")
    )
    todos = []
    for place in places[:MOST_NIGHTS]:
        night, is_unsettled = place.night, place.night.film_id is None
        needs = {
            Action.PICK: is_unsettled and not night.has_vote and night.picker_id == member.pk,
            Action.VOTE_ON_DATES: place.offers_dates and not place.chose_dates,
            Action.ANSWER: place.state == Guest.State.INVITED and not place.offers_dates,
            Action.VOTE: is_unsettled
            and night.has_vote
            and place.state in Guest.VOTING
            and not place.voted,
        }
        todos += [Todo(action, night) for action, is_needed in needs.items() if is_needed][:1]
    return todos
