"""Who may see whom. Every `visible_to` in the project is built on `can_see`."""

from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404

from accounts.models import Member, Viewer
from social.models import Block

_REMEMBERED = "_blocked_ids"


def blocked_ids(member: Member) -> frozenset[int]:
    """Everyone with a block to or from the member. Read once for each request."""
    if not hasattr(member, _REMEMBERED):
        pairs = Block.objects.filter(Q(member=member.pk) | Q(blocked=member.pk))
        ids = {pk for pair in pairs.values_list("member", "blocked") for pk in pair}
        setattr(member, _REMEMBERED, frozenset(ids - {member.pk}))
    remembered: frozenset[int] = getattr(member, _REMEMBERED)
    return remembered


def forget_blocked_ids(member: Member) -> None:
    if hasattr(member, _REMEMBERED):
        delattr(member, _REMEMBERED)


def can_see(viewer: Viewer, path: str = "") -> Q:
    """The condition that the viewer may see the member at the end of a path like "member__"."""
    active = Q((f"{path}is_active", True))
    if not viewer.is_authenticated:
        return active & Q((f"{path}is_public", True))
    blocked = blocked_ids(viewer)
    return active & ~Q((f"{path}pk__in", blocked)) if blocked else active


def visible_members(viewer: Viewer) -> QuerySet[Member]:
    return Member.objects.filter(can_see(viewer))


def member_or_404(viewer: Viewer, name: str) -> Member:
    """A hidden member looks exactly like one who does not exist."""
    if viewer.is_authenticated and viewer.username == name:
        return viewer
    return get_object_or_404(visible_members(viewer), username=name)
