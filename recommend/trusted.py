"""What a member's network says about a film. No trust value leaves this module.

Each function catches up with the network in one query. A page that calls several saves the
repeats by calling `current_network()` once and passing the result on.
"""

from dataclasses import dataclass, field
from enum import StrEnum

import numpy as np
from django.db.models import QuerySet
from django.db.models.expressions import RawSQL

from accounts.models import Member, Viewer
from movies.models import Film, Rating, Review
from recommend.columns import columns
from recommend.engine.arrays import Grades, Ids
from recommend.engine.graph import Network
from recommend.engine.recommended import recommend
from recommend.engine.tidaltrust import infer_trust, trust_order
from recommend.network import current_network
from social.visibility import blocked_ids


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
    network = network or current_network()
    if not len(network.friends_of(viewer.pk)):
        return Recommended(why_none=WhyNone.NO_FRIENDS)
    found = recommend(network, viewer.pk, _StoredRaters(film, blocked_ids(viewer)))
    if not found:
        return Recommended(why_none=WhyNone.OUT_OF_REACH if film.rating_count else WhyNone.UNRATED)
    return Recommended(
        half_stars=found.half_stars(),
        distance=found.depth,
        rater_ids=found.raters.tolist(),
        friend_ids=found.through.tolist(),
    )


def in_trust_order(
    viewer: Viewer, reviews: QuerySet[Review], network: Network | None = None
) -> list[int]:
    """The reviews' ids: the viewer's own, then by trust, nearness and newness, in that order."""
    newest_first = reviews.order_by("-posted_at", "-pk")
    ids, authors = columns(newest_first.values_list("pk", "member"), 2)
    if viewer.is_authenticated:
        inferred = infer_trust(network or current_network(), viewer.pk, authors)
        order = trust_order(inferred)
        ids = ids[order[np.argsort(authors[order] != viewer.pk, kind="stable")]]
    ordered: list[int] = ids.tolist()
    return ordered


@dataclass(frozen=True)
class _StoredRaters:
    """Read from the ratings' index alone. Suspended members need no join: no path reaches them."""

    film: Film
    blocked: frozenset[int]

    def __len__(self) -> int:
        return self.film.rating_count

    def everyone(self) -> tuple[Ids, Grades]:
        return self._read()

    def among(self, members: Ids) -> tuple[Ids, Grades]:
        if not len(members):
            return members, np.empty(0, np.uint8)
        # Whole numbers, written out: the ORM would prepare each, and SQLite limits parameters.
        return self._read(member__in=RawSQL(",".join(map(str, members.tolist())), ()))

    def _read(self, **narrowing: RawSQL) -> tuple[Ids, Grades]:
        ratings = Rating.objects.filter(film=self.film.pk, only_me=False, **narrowing)
        if self.blocked:
            ratings = ratings.exclude(member__in=self.blocked)
        members, half_stars = columns(ratings.values_list("member", "half_stars"), 2)
        order = np.argsort(members)
        return members[order], half_stars[order].astype(np.uint8)
