from django.db.models import Q, QuerySet

from accounts.models import Member
from clubs.models import Announcement, Guest, Membership, Night, Post, SheetColumn
from notifications.kinds import EventKind
from social.visibility import can_see

Kind = Announcement.Kind


def _places(member: Member) -> QuerySet[Guest]:
    places = member.night_places.filter(night__in=Night.objects.visible_to(member))
    return places.select_related("night__host")


def _posts(member: Member) -> QuerySet[Post]:
    return Post.objects.visible_to(member).select_related("member", "night")


def _memberships(member: Member) -> QuerySet[Membership]:
    return member.memberships.select_related("club")


def _columns(member: Member) -> QuerySet[SheetColumn]:
    columns = SheetColumn.objects.filter(member=member, club__memberships__member=member)
    return columns.select_related("club")


def _announced(kind: Kind) -> EventKind[Announcement]:
    """Only an answer names a person. Whoever changed the night may be hidden from its reader."""

    def visible_to(member: Member) -> QuerySet[Announcement]:
        answerers = Guest.objects.filter(can_see(member, "member__"))
        return Announcement.objects.filter(
            Q(guest__in=answerers) if kind == Kind.ANSWERED else Q(),
            kind=kind,
            night__in=Night.objects.of(member),
        ).select_related("night__film", "guest__member")

    return EventKind(
        f"night_{kind}",
        Announcement,
        visible_to,
        lambda news: news.guest.member if news.guest else None,
        f"clubs/events/{kind}.html",
    )


# That a night is planned reaches each guest as their invitation.
ANNOUNCED = {kind: _announced(kind) for kind in Kind if kind != Kind.PLANNED}
INVITED = EventKind(
    "invited", Guest, _places, lambda guest: guest.night.present_host, "clubs/events/invited.html"
)
MENTIONED = EventKind(
    "night_mentioned", Post, _posts, lambda post: post.member, "clubs/events/mentioned.html"
)
REPLIED = EventKind(
    "night_replied", Post, _posts, lambda post: post.member, "clubs/events/replied.html"
)
ADDED = EventKind("club_added", Membership, _memberships, lambda _: None, "clubs/events/added.html")
SCORES_OFFERED = EventKind(
    "club_scores_offered", SheetColumn, _columns, lambda _: None, "clubs/events/scores_offered.html"
)
