from django.db.models import Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from clubs.models import Announcement, Guest, Membership, Night, NightMessage, SheetColumn
from notifications.topics import Topic
from social.event_kinds import PreparedEventKind
from social.visibility import can_see

Kind = Announcement.Kind

NIGHT_DETAILS = "clubs/mail/details.txt"
_TOPICS = {
    Kind.DATED: Topic.CHANGES,
    Kind.MOVED: Topic.CHANGES,
    Kind.CALLED_OFF: Topic.CHANGES,
    Kind.BACK_ON: Topic.CHANGES,
    Kind.HOST_LEFT: Topic.CHANGES,
    Kind.VOTE_OPENED: Topic.FILM,
    Kind.SETTLED: Topic.FILM,
    Kind.TOMORROW: Topic.TOMORROW,
    Kind.YOUR_TURN: Topic.TURN,
    Kind.TIME_TO_SCORE: Topic.SCORING,
    Kind.ANSWERED: Topic.ANSWERS,
}


def _places(member: Member) -> QuerySet[Guest]:
    night = Night.objects.visible_to(member).filter(pk=OuterRef("night"))
    return Guest.objects.filter(Exists(night), member=member.pk).select_related("night__host")


def _messages(member: Member) -> QuerySet[NightMessage]:
    return NightMessage.objects.visible_to(member).select_related("member", "night")


def _memberships(member: Member) -> QuerySet[Membership]:
    return Membership.objects.filter(member=member.pk).select_related("club")


def _columns(member: Member) -> QuerySet[SheetColumn]:
    columns = SheetColumn.objects.filter(member=member.pk, club__memberships__member=member.pk)
    return columns.select_related("club")


def _announced(kind: Kind) -> PreparedEventKind[Announcement]:
    """Only an answer names a person. Whoever changed the night may be hidden from its reader."""

    def visible_to(member: Member) -> QuerySet[Announcement]:
        answerer = Guest.objects.filter(can_see(member, "member__"), pk=OuterRef("guest"))
        return Announcement.objects.filter(
            Exists(answerer) if kind == Kind.ANSWERED else Q(),
            kind=kind,
            night__in=Night.objects.of(member),
        ).select_related("night__film", "guest__member")

    return PreparedEventKind(
        f"night_{kind}",
        Announcement,
        visible_to,
        lambda news: news.guest.member if news.guest else None,
        f"clubs/events/{kind}.html",
        _TOPICS[kind],
        NIGHT_DETAILS,
    )


# That a night is planned reaches each guest as their invitation.
ANNOUNCED = {kind: _announced(kind) for kind in Kind if kind != Kind.PLANNED}
INVITED = PreparedEventKind(
    "invited",
    Guest,
    _places,
    lambda guest: guest.night.present_host,
    "clubs/events/invited.html",
    Topic.INVITATIONS,
    NIGHT_DETAILS,
)
MENTIONED = PreparedEventKind(
    "night_mentioned",
    NightMessage,
    _messages,
    lambda message: message.member,
    "clubs/events/mentioned.html",
    Topic.MENTIONS,
)
REPLIED = PreparedEventKind(
    "night_replied",
    NightMessage,
    _messages,
    lambda message: message.member,
    "clubs/events/replied.html",
    Topic.MENTIONS,
)
ADDED = PreparedEventKind(
    "club_added",
    Membership,
    _memberships,
    lambda _: None,
    "clubs/events/added.html",
    Topic.INVITATIONS,
)
SCORES_OFFERED = PreparedEventKind(
    "club_scores_offered",
    SheetColumn,
    _columns,
    lambda _: None,
    "clubs/events/scores_offered.html",
    Topic.SCORING,
)
TURN_SWAPPED = PreparedEventKind(
    "club_turn_swapped",
    Membership,
    _memberships,
    lambda _: None,
    "clubs/events/turn_swapped.html",
    Topic.TURN,
)
