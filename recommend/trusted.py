"""What a member's network says about a film. No trust value leaves this module.

Each function catches up with the network itself. A page that calls several saves the
repeats by calling `network_for(viewer)` once and passing the result on.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from django.db.models import QuerySet

from accounts.models import Member, Viewer
from movies.models import Film, Rating, Review
from recommend.columns import columns
from recommend.engine.arrays import Grades, Ids
from recommend.engine.graph import Network
from recommend.engine.recommended import recommend
from recommend.engine.tidaltrust import most_trusted
from recommend.network import network_for
from social.visibility import prepared_for_viewer


class WhyNone(StrEnum):
    NO_FRIENDS = "no_friends"  # The viewer lists nobody.
    UNRATED = "unrated"  # The film has no shared rating.
    OUT_OF_REACH = "out_of_reach"  # Nobody whom the viewer's friends lead to has rated it.


@dataclass(frozen=True)
class Recommended:
    """Only `half_stars` depends on trust values. The viewer may see every member listed here."""

    half_stars: int | None = None
    why_none: WhyNone | None = None
    distance: int = 0  # From the viewer to the raters: 1 for friends, 2 for their friends.
    rater_ids: list[int] = field(default_factory=list)  # Ascending. There may be thousands.
    friend_ids: list[int] = field(default_factory=list)  # The viewer's friends who lead to them.


def recommended_rating(viewer: Member, film: Film, network: Network | None = None) -> Recommended:
    network = network or network_for(viewer)
    if not len(network.friends_of(viewer.pk)):
        return Recommended(why_none=WhyNone.NO_FRIENDS)
    found = recommend(network, viewer.pk, _StoredRaters(viewer, film))
    if not found:
        return Recommended(why_none=WhyNone.OUT_OF_REACH if film.rating_count else WhyNone.UNRATED)
    return Recommended(
        half_stars=found.half_stars(),
        distance=found.depth,
        rater_ids=found.raters.tolist(),
        friend_ids=found.through.tolist(),
    )


class ReviewOrder(NamedTuple):
    first_ids: list[int]
    total: int


def in_trust_order(
    viewer: Viewer, film: Film, count: int, network: Network | None = None
) -> ReviewOrder:
    """The film's first `count` reviews: the viewer's own, then by trust, nearness and newness."""
    ids, authors = columns(_newest_reviews(viewer, film.pk), 2)
    ordered = ids
    if viewer.is_authenticated and len(ids):
        is_own, network = authors == viewer.pk, network or network_for(viewer)
        others = most_trusted(network, viewer.pk, authors[~is_own], count)
        ordered = np.append(ids[is_own], ids[~is_own][others])
    return ReviewOrder(ordered[:count].tolist(), len(ids))


@dataclass(frozen=True)
class _StoredRaters:
    viewer: Member
    film: Film

    def __len__(self) -> int:
        return self.film.rating_count

    def everyone(self) -> tuple[Ids, Grades]:
        return self._by_member(_ratings(self.viewer, self.film.pk))

    def among(self, members: Ids) -> tuple[Ids, Grades]:
        ids = members.tolist()
        return self._by_member(_ratings_among(self.viewer, self.film.pk, ids) if ids else [])

    def _by_member(self, rows: list[tuple[int, int]]) -> tuple[Ids, Grades]:
        members, half_stars = columns(rows, 2)
        order = np.argsort(members)
        return members[order], half_stars[order].astype(np.uint8)


@prepared_for_viewer
def _newest_reviews(viewer: Viewer, film_id: int) -> QuerySet[Review, tuple[int, int]]:
    reviews = Review.objects.visible_to(viewer).filter(film=film_id)
    return reviews.order_by("-posted_at", "-pk").values_list("pk", "member")


def _visible_ratings(viewer: Viewer, film_id: int) -> QuerySet[Rating, tuple[int, int]]:
    """The viewer's own may be among them. The engine leaves it out."""
    ratings = Rating.objects.visible_to(viewer).filter(film=film_id)
    return ratings.values_list("member", "half_stars")


_ratings = prepared_for_viewer(_visible_ratings)


@prepared_for_viewer
def _ratings_among(
    viewer: Viewer, film_id: int, member_ids: list[int]
) -> QuerySet[Rating, tuple[int, int]]:
    return _visible_ratings(viewer, film_id).filter(member__in=member_ids)
