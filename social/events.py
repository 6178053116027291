from django.db.models import QuerySet

from accounts.models import Member
from notifications.topics import Topic
from social.event_kinds import PreparedEventKind
from social.models import Friendship
from social.visibility import can_see


def _listings(member: Member) -> QuerySet[Friendship]:
    listings = Friendship.objects.filter(can_see(member, "member__"), friend=member.pk)
    return listings.select_related("member").only("member", "friend")


LISTED = PreparedEventKind(
    "listed",
    Friendship,
    _listings,
    lambda edge: edge.member,
    "social/events/listed.html",
    Topic.FRIENDS,
)
