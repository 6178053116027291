from django.db.models import QuerySet

from accounts.models import Member
from notifications.kinds import EventKind
from notifications.topics import Topic
from social.models import Friendship
from social.visibility import can_see


def _listings(member: Member) -> QuerySet[Friendship]:
    listings = member.listings.filter(can_see(member, "member__"))
    return listings.select_related("member").only("member", "friend")


LISTED = EventKind(
    "listed",
    Friendship,
    _listings,
    lambda edge: edge.member,
    "social/events/listed.html",
    Topic.FRIENDS,
)
