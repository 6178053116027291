"""How well other members' ratings have matched the viewer's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.db.models import F, QuerySet

from accounts.models import Member, Viewer
from common.prepared import prepared
from movies.models import Rating
from social.models import TRUST_VALUES
from social.ties import Tie, ties
from social.visibility import prepared_for_viewer

RATINGS_COMPARED = 1000  # The viewer's newest, which bounds the work.
FILMS_NEEDED = 3

# Gaps are in stars. Every comparison starts from a little evidence of a stranger's usual gap.
_STRANGERS_GAP = 1.0
_STRANGERS_WEIGHT = 3.0
_GAP_OF_LEAST_TRUST = 2.0


class OwnRating(NamedTuple):
    film_id: int
    half_stars: int
    average: float | None
    rating_count: int


@dataclass
class Agreement:
    films: int = 0
    close: int = 0  # Within half a star of each other.
    unusual: int = 0  # One of the two is a star or more from the film's average.
    close_on_unusual: int = 0
    weight: float = _STRANGERS_WEIGHT
    weighted_gap: float = _STRANGERS_WEIGHT * _STRANGERS_GAP

    def add(self, mine: float, theirs: float, average: float) -> None:
        """Agreeing with the crowd says little, so a film weighs more as either leaves it."""
        gap = abs(mine - theirs)
        from_crowd = max(abs(mine - average), abs(theirs - average))
        weight = 1 + 2 * from_crowd
        self.films += 1
        self.close += gap <= 0.5
        self.unusual += from_crowd >= 1
        self.close_on_unusual += from_crowd >= 1 and gap <= 0.5
        self.weight += weight
        self.weighted_gap += weight * gap

    @property
    def gap(self) -> float:
        return self.weighted_gap / self.weight

    @property
    def suggested_trust(self) -> int | None:
        if self.films < FILMS_NEEDED:
            return None
        least, most = TRUST_VALUES[0], TRUST_VALUES[-1]
        return round(most - (most - least) * min(self.gap / _GAP_OF_LEAST_TRUST, 1))


def own_ratings(viewer: Member) -> list[OwnRating]:
    return [OwnRating(*row) for row in _newest_ratings(viewer.pk)]


def agreements(
    viewer: Member, own: Collection[OwnRating], member_ids: Collection[int]
) -> defaultdict[int, Agreement]:
    by_film = {rating.film_id: rating for rating in own}
    found: defaultdict[int, Agreement] = defaultdict(Agreement)
    for member_id, film_id, half_stars in _ratings_of(viewer, member_ids, by_film):
        mine = by_film[film_id]
        found[member_id].add(mine.half_stars / 2, half_stars / 2, mine.average or half_stars / 2)
    return found


def with_agreement(viewer: Member, members: Iterable[Member]) -> list[tuple[Tie, Agreement]]:
    rows = ties(viewer, members)
    found = agreements(viewer, own_ratings(viewer), [tie.member.pk for tie in rows])
    return [(tie, found[tie.member.pk]) for tie in rows]


def agreement_with(viewer: Member, member: Member) -> Agreement:
    return agreements(viewer, own_ratings(viewer), [member.pk])[member.pk]


@prepared
def _newest_ratings(member_id: int) -> QuerySet[Rating, Any]:
    columns = ("film", "half_stars", "film__average", "film__rating_count")
    newest = Rating.objects.filter(member=member_id).order_by("-posted_at", "film")
    return newest.values_list(*columns)[:RATINGS_COMPARED]


@prepared_for_viewer
def _ratings_of(
    viewer: Viewer, member_ids: Collection[int], film_ids: Collection[int]
) -> QuerySet[Rating, tuple[int, int, int]]:
    ratings = Rating.objects.visible_to(viewer).filter(member__in=member_ids)
    # The sum makes SQLite read each member's films, rather than look up a thousand for each.
    ratings = ratings.alias(film_number=F("film") + 0).filter(film_number__in=film_ids)
    return ratings.values_list("member", "film", "half_stars")
