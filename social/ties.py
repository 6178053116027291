"""How the viewer stands with other members."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

from django.db.models import Case, Q, QuerySet, When

from accounts.models import Member, Viewer
from social.models import Friendship
from social.visibility import can_see, prepared_for_viewer


@dataclass
class Tie:
    member: Member
    trust: int | None = None  # The viewer's own value, if they list this member.
    lists_viewer: bool = False


def visible_friendships(viewer: Viewer) -> QuerySet[Friendship]:
    """Who lists whom, among those the viewer may see. `trust` is still its giver's alone."""
    return Friendship.objects.filter(can_see(viewer, "member__"), can_see(viewer, "friend__"))


def ties(viewer: Viewer, members: Iterable[Member]) -> list[Tie]:
    """In one query, which never reads a value that the viewer did not give."""
    found = {member.pk: Tie(member) for member in members}
    others = found.keys() - {viewer.pk}
    if viewer.is_authenticated and others:
        for member_id, friend_id, trust in _edges_with(viewer, others):
            if member_id == viewer.pk:
                found[friend_id].trust = trust
            else:
                found[member_id].lists_viewer = True
    return list(found.values())


def tie_with(viewer: Viewer, member: Member) -> Tie:
    return ties(viewer, [member])[0]


@prepared_for_viewer
def _edges_with(viewer: Viewer, others: Collection[int]) -> QuerySet[Friendship, Any]:
    given = Q(member=viewer.pk, friend__in=others)
    received = Q(member__in=others, friend=viewer.pk)
    own_trust = Case(When(member=viewer.pk, then="trust"))
    edges = visible_friendships(viewer).filter(given | received)
    return edges.values_list("member", "friend", own_trust)
