"""Who is in a picture. However large the site, a bounded number of rows is read."""

from collections import Counter
from collections.abc import Collection, Iterable
from itertools import chain

from django.db.models import QuerySet

from accounts.models import Member
from social.changes import Edge
from social.models import Friendship
from social.ties import visible_friendships

MOST_ON_SITE = 100
MOST_AROUND = 50
MOST_NEIGHBOURS = 30

_EDGES_READ = 2500


def best_connected(viewer: Member) -> list[int]:
    """Judged on a large site by the friendships of its longest-standing members."""
    return _most_linked(_first_edges(visible_friendships(viewer)), MOST_ON_SITE)


def around(viewer: Member, centre: Member) -> list[int]:
    """The centre, those they list or are listed by, and whom those most often list."""
    edges = visible_friendships(viewer)
    listed = edges.filter(member=centre).order_by("friend").values_list("friend", flat=True)
    listing = edges.filter(friend=centre).order_by("-created_at", "member")
    both = chain(
        listed[:MOST_NEIGHBOURS], listing.values_list("member", flat=True)[:MOST_NEIGHBOURS]
    )
    near = list(dict.fromkeys(both))[:MOST_NEIGHBOURS]
    beyond = _most_linked(_first_edges(edges.filter(member__in=near)), MOST_AROUND)
    return list(dict.fromkeys([centre.pk, *near, *beyond]))[:MOST_AROUND]


def edges_among(member_ids: Collection[int]) -> list[Edge]:
    edges = Friendship.objects.filter(member__in=member_ids, friend__in=member_ids)
    return list(edges.order_by("member", "friend").values_list("member", "friend"))


def _first_edges(edges: QuerySet[Friendship]) -> list[Edge]:
    return list(edges.order_by("member", "friend").values_list("member", "friend")[:_EDGES_READ])


def _most_linked(edges: Iterable[Edge], count: int) -> list[int]:
    return [pk for pk, _ in Counter(chain.from_iterable(edges)).most_common(count)]
