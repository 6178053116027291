"""A member's notifications. They are read from the rows that they tell of and never stored, so
they vanish with a deleted comment and obey blocks like any other read."""

from dataclasses import dataclass
from datetime import datetime
from heapq import merge
from itertools import islice
from operator import attrgetter
from typing import Any

from django.db.models import F, OuterRef, Q, QuerySet, Subquery

from accounts.models import Member
from movies.models import Comment, Like, Review
from recommend.nights.guests import pending_invitations
from social.visibility import can_see

KEPT = 500


@dataclass
class Notification:
    kind: str
    row: Any
    at: datetime

    @property
    def actor(self) -> Member:
        actor: Member = self.row.night.host if self.kind == "night" else self.row.member
        return actor


def notifications(member: Member, count: int) -> list[Notification]:
    """The newest `count`, out of the last `KEPT`."""
    count = min(count, KEPT)
    streams = [
        [Notification(kind, row, row.at) for row in rows.order_by("-at", "-pk")[:count]]
        for kind, rows in _sources(member).items()
    ]
    return list(islice(merge(*streams, key=attrgetter("at"), reverse=True), count))


def _sources(member: Member) -> dict[str, QuerySet[Any]]:
    joined = Review.objects.visible_to(member).filter(comments__member=member)
    first_own = member.comments.filter(review=OuterRef("review")).order_by("posted_at")
    replies = Q(review__in=joined, posted_at__gt=Subquery(first_own.values("posted_at")[:1]))
    on_own_reviews = Q(review__in=member.reviews.all())
    # The OR below can use no index, so name the reviews first or every comment would be read.
    followed = member.reviews.values("pk").union(member.comments.values("review"))
    comments = Comment.objects.visible_to(member).filter(review__in=followed).exclude(member=member)
    likes = Like.objects.visible_to(member).filter(on_own_reviews)
    listings = member.listings.filter(can_see(member, "member__")).defer("trust")
    related = ("member", "review__film")
    return {
        "comment": comments.filter(on_own_reviews | replies)
        .select_related(*related)
        .annotate(at=F("posted_at")),
        "like": likes.select_related(*related).annotate(at=F("posted_at")),
        "friend": listings.select_related("member").annotate(at=F("created_at")),
        "night": pending_invitations(member).annotate(at=F("invited_at")),
    }
