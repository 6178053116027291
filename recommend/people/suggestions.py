"""Members whom the viewer might list. Each step reads a bounded number of rows."""

from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet

from accounts.models import Member, Viewer
from movies.models import Rating
from recommend.engine.arrays import NO_IDS, Ids, highest
from recommend.explanation import listed_with_more
from recommend.network import current_network
from recommend.people.agreement import Agreement, OwnRating, agreements, own_ratings
from social.models import Friendship
from social.ties import Tie, ties
from social.visibility import blocked_ids, can_see, members_by_id, prepared_for_viewer

OF_EACH_KIND = 6

_FRIENDS_FOLLOWED = 50
_LISTERS_NAMED = 2
_ROWS_READ = 1500
_SHORTLIST = 18
_TRUST_WORTH_SUGGESTING = 7


@dataclass
class Suggestion:
    tie: Tie
    listed_by: list[Member]  # Among the viewer's friends.
    agreement: Agreement | None

    @property
    def lister_names(self) -> str:
        named, others = self.listed_by[:_LISTERS_NAMED], self.listed_by[_LISTERS_NAMED:]
        return listed_with_more([str(friend) for friend in named], len(others))


def suggestions(viewer: Member) -> list[Suggestion]:
    """Friends of friends, then members with taste in common."""
    friend_ids = _friends_newest_first(viewer)
    known = {viewer.pk, *friend_ids}

    listers, listed = _friendships_of(friend_ids[:_FRIENDS_FOLLOWED])
    strangers = listed[~np.isin(listed, [*known, *blocked_ids(viewer)])]
    ids, times_listed = np.unique(strangers, return_counts=True)
    near = ids[highest(times_listed, OF_EACH_KIND)].tolist()

    own = own_ratings(viewer)
    shortlist = _like_minded(viewer, own, known.union(near))
    matches = {
        pk: agreement
        for pk, agreement in agreements(viewer, own, near + shortlist).items()
        if (agreement.suggested_trust or 0) >= _TRUST_WORTH_SUGGESTING
    }
    alike = sorted(matches.keys() - near, key=lambda pk: (round(matches[pk].gap, 9), pk))

    chosen = {pk: listers[listed == pk].tolist() for pk in near + alike[:OF_EACH_KIND]}
    members = members_by_id(viewer, {*chosen}.union(*chosen.values()))
    return [
        Suggestion(
            tie,
            sorted((members[pk] for pk in chosen[tie.member.pk] if pk in members), key=str),
            matches.get(tie.member.pk),
        )
        for tie in ties(viewer, (members[pk] for pk in chosen if pk in members))
    ]


def _friendships_of(member_ids: list[int]) -> tuple[Ids, Ids]:
    """For each of their friendships, who lists and whom."""
    network = current_network()
    friends = [network.friends_of(member_id) for member_id in member_ids]
    counts = [len(each) for each in friends]
    return np.array(member_ids, np.int64).repeat(counts), np.concatenate([NO_IDS, *friends])


def _like_minded(viewer: Member, own: Sequence[OwnRating], known: set[int]) -> list[int]:
    """A shortlist, from the raters of the viewer's rarest films, which tell people apart best."""
    rarest: dict[int, int] = {}
    rows = 0
    for rating in sorted(own, key=lambda rating: (rating.rating_count, rating.film_id)):
        if rows < _ROWS_READ:
            rarest[rating.film_id] = rating.half_stars
            rows += rating.rating_count
    points: Counter[int] = Counter()
    for member, film, half_stars in _ratings_of_films(viewer, rarest):
        if member not in known:
            points[member] += 2 - abs(half_stars - rarest[film])
    return [member for member, _ in points.most_common(_SHORTLIST)]


@prepared_for_viewer
def _friends_newest_first(viewer: Viewer) -> QuerySet[Friendship, int]:
    listed = Friendship.objects.filter(can_see(viewer, "friend__"), member=viewer.pk)
    return listed.order_by("-created_at", "friend").values_list("friend", flat=True)


@prepared_for_viewer
def _ratings_of_films(
    viewer: Viewer, film_ids: Collection[int]
) -> QuerySet[Rating, tuple[int, int, int]]:
    ratings = Rating.objects.visible_to(viewer).filter(film__in=film_ids).order_by("film", "member")
    return ratings.values_list("member", "film", "half_stars")[:_ROWS_READ]
