"""The log that lets every process keep its copy of the trust network exact."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.db import connection, transaction
from django.db.models import Q, QuerySet

from accounts.models import Member
from social.models import Friendship, NetworkChange, NetworkVersion, new_stamp

VERSIONS_KEPT = 200_000

Edge = tuple[int, int]
ValuedEdge = tuple[int, int, int]  # member, friend and value

# One statement sees one state of the database, so the values belong to the version beside them.
# It is SQL because every film page runs it, and the ORM takes longer to build it than it runs.
# The second half adds one member's true values, in rows that have no version.
_CHANGES_SINCE = """
    SELECT version.number, version.stamp, change.follows, change.member_id, change.friend_id,
        COALESCE((
            SELECT edge.passed_on FROM social_friendship edge
            JOIN accounts_member lister ON lister.id = edge.member_id AND lister.is_active
            JOIN accounts_member listed ON listed.id = edge.friend_id AND listed.is_active
            WHERE edge.member_id = change.member_id AND edge.friend_id = change.friend_id
        ), 0),
        change.version AS logged
    FROM social_networkversion version
    LEFT JOIN social_networkchange change ON change.version > %s AND change.version <= %s
    WHERE version.id = 1
    UNION ALL
    SELECT NULL, NULL, NULL, edge.member_id, edge.friend_id, edge.trust, NULL
    FROM social_friendship edge
    JOIN accounts_member listed ON listed.id = edge.friend_id AND listed.is_active
    WHERE edge.member_id = %s AND edge.trust <> edge.passed_on
    ORDER BY logged
"""


class Version(NamedTuple):
    number: int
    stamp: int


class Changes(NamedTuple):
    version: Version | None  # None until the first friendship
    # With the present passed-on value, or 0 if gone. None if the log does not lead here.
    edges: list[ValuedEdge] | None
    # The viewer's true values, where they differ from those passed on.
    own_edges: list[ValuedEdge]


@contextmanager
def changing_network() -> Iterator[list[Edge]]:
    """A transaction that has the network to itself. Add each edge that it changes to the list."""
    with transaction.atomic():
        NetworkVersion.objects.select_for_update().get_or_create(pk=1)
        changed: list[Edge] = []
        yield changed
        if changed:
            _log(changed)


def _log(changed: list[Edge]) -> None:
    before = NetworkVersion.objects.get()  # Read late: a nested block may have logged its own.
    number = before.number + 1
    NetworkVersion.objects.update(number=number, stamp=new_stamp())
    NetworkChange.objects.bulk_create(
        NetworkChange(version=number, follows=before.stamp, member_id=member, friend_id=friend)
        for member, friend in changed
    )
    NetworkChange.objects.filter(version__lte=number - VERSIONS_KEPT).delete()


def changes_since(held: Version | None, viewer_id: int | None = None) -> Changes:
    """What to lay over the network as it was at `held` to get `live_edges`, in one query."""
    # The log is never longer than this range, which tells PostgreSQL to expect few rows.
    span = [held.number, held.number + VERSIONS_KEPT] if held else [0, 0]
    with connection.cursor() as cursor:
        cursor.execute(_CHANGES_SINCE, [*span, viewer_id])
        found = cursor.fetchall()
    own = [row[3:6] for row in found if row[0] is None]
    rows = [row for row in found if row[0] is not None]
    if not rows:
        return Changes(None, None, own)
    version, follows = Version(*rows[0][:2]), rows[0][2]
    if version == held:
        return Changes(version, [], own)
    leads_here = held is not None and follows == held.stamp
    return Changes(version, [row[3:6] for row in rows] if leads_here else None, own)


def edges_touching(member: Member) -> list[Edge]:
    """What changes when a member is suspended, restored or deleted."""
    touching = Friendship.objects.filter(Q(member=member) | Q(friend=member))
    return list(touching.values_list("member", "friend"))


def live_edges() -> QuerySet[Friendship, ValuedEdge]:
    """The network that members share: member, friend and passed-on value. Nobody suspended."""
    live = Friendship.objects.filter(member__is_active=True, friend__is_active=True)
    return live.values_list("member", "friend", "passed_on")


@transaction.atomic
def start_new_epoch() -> None:
    """For bulk loads, which write friendships without logging each one. Readers start afresh."""
    NetworkVersion.objects.update_or_create(pk=1, defaults={"number": 0, "stamp": new_stamp()})
    NetworkChange.objects.all().delete()
