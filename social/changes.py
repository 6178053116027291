"""The log that lets every process keep its copy of the trust network exact."""

import uuid
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Q, QuerySet

from accounts.models import Member
from social.models import Friendship, NetworkChange, NetworkVersion

Edge = tuple[int, int]


@contextmanager
def changing_network() -> Iterator[list[Edge]]:
    """A transaction that has the network to itself. Add each edge that it changes to the list."""
    with transaction.atomic():
        version, _ = NetworkVersion.objects.select_for_update().get_or_create(pk=1)
        changed: list[Edge] = []
        yield changed
        if changed:
            version.number += 1
            version.save(update_fields=["number"])
            NetworkChange.objects.bulk_create(
                NetworkChange(version=version.number, member_id=member, friend_id=friend)
                for member, friend in changed
            )


def edges_touching(member: Member) -> list[Edge]:
    """What changes when a member is suspended, restored or deleted."""
    touching = Friendship.objects.filter(Q(member=member) | Q(friend=member))
    return list(touching.values_list("member", "friend"))


def live_edges() -> QuerySet[Friendship]:
    """The network: suspended members are out of it."""
    return Friendship.objects.filter(member__is_active=True, friend__is_active=True)


@transaction.atomic
def start_new_epoch() -> None:
    """For bulk loads, which write friendships without logging each one."""
    NetworkVersion.objects.update_or_create(pk=1, defaults={"epoch": uuid.uuid4(), "number": 0})
    NetworkChange.objects.all().delete()
