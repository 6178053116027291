"""Who may see whom. Every `visible_to` in the project is built on `can_see`."""

from collections.abc import Callable, Collection
from functools import wraps
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL

from accounts.models import Member, Viewer, all_but_names
from common.prepared import Ids, Row, first_or_404, prepared
from social.models import Block

_REMEMBERED = "_blocked_ids"
# Few are suspended, so this short list is far cheaper than joining each row to its member.
_SUSPENDED = RawSQL("SELECT id FROM accounts_member WHERE NOT is_active", ())


def can_see(viewer: Viewer, path: str = "") -> Q:
    """The condition that the viewer may see the member at the end of a path like "member__"."""
    active = not_suspended(path)
    if not viewer.is_authenticated:
        return active & Q((f"{path}is_public", True))
    blocked = blocked_ids(viewer)
    return active & ~Q((f"{path}pk__in", blocked)) if blocked else active


def not_suspended(path: str = "") -> Q:
    return ~Q((f"{path}pk__in", _SUSPENDED))


def visible_members(viewer: Viewer) -> QuerySet[Member]:
    return Member.objects.filter(can_see(viewer))


def members_by_id(viewer: Viewer, ids: Collection[int]) -> dict[int, Member]:
    """Those whom the viewer may see, with their names alone."""
    return {member.pk: member for member in _members_among(viewer, ids)} if ids else {}


def member_or_404(viewer: Viewer, name: str) -> Member:
    """A hidden member looks exactly like one who does not exist."""
    if viewer.is_authenticated and viewer.username == name:
        return viewer
    return first_or_404(_member_named(viewer, name))


def blocked_ids(member: Member) -> frozenset[int]:
    """Everyone with a block to or from the member. Read once for each request."""
    if not hasattr(member, _REMEMBERED):
        ids = {pk for pair in _blocks_touching(member.pk) for pk in pair}
        setattr(member, _REMEMBERED, frozenset(ids - {member.pk}))
    remembered: frozenset[int] = getattr(member, _REMEMBERED)
    return remembered


def forget_blocked_ids(member: Member) -> None:
    if hasattr(member, _REMEMBERED):
        delattr(member, _REMEMBERED)


def prepared_for_viewer(
    build: Callable[[Viewer, *Ids], QuerySet[Any, Row]],
) -> Callable[[Viewer, *Ids], list[Row]]:
    """Like `prepared`, with a viewer as the first argument."""

    @prepared
    @wraps(build)
    def for_member(pk: int, blocked: frozenset[int], *ids: *Ids) -> QuerySet[Any, Row]:
        # Every other field is deferred, so reading one fails instead of giving its default.
        stand_in = Member.from_db(None, ["id"], [pk])
        setattr(stand_in, _REMEMBERED, blocked)
        return build(stand_in, *ids)

    @prepared
    @wraps(build)
    def for_visitor(*ids: *Ids) -> QuerySet[Any, Row]:
        return build(AnonymousUser(), *ids)

    def run(viewer: Viewer, *ids: *Ids) -> list[Row]:
        if viewer.is_authenticated:
            return for_member(viewer.pk, blocked_ids(viewer), *ids)
        return for_visitor(*ids)

    return run


@prepared
def _blocks_touching(member_id: int) -> QuerySet[Block, tuple[int, int]]:
    blocks = Block.objects.filter(Q(member=member_id) | Q(blocked=member_id))
    return blocks.values_list("member", "blocked")


@prepared_for_viewer
def _member_named(viewer: Viewer, name: str) -> QuerySet[Member]:
    return visible_members(viewer).filter(username=name)


@prepared_for_viewer
def _members_among(viewer: Viewer, ids: Collection[int]) -> QuerySet[Member]:
    return visible_members(viewer).filter(pk__in=ids).defer(*all_but_names())
