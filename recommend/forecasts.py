"""A member's forecasts, from the stored model and their ratings as they stand now."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from django.db.models import QuerySet, Value

from accounts.models import Member, Viewer
from movies.models import Rating
from recommend.columns import columns
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.ranking import FEW_RATERS, Scores, score_films
from recommend.engine.forecast.taste import FEW_RATINGS, Taste
from recommend.models import StoredModel
from recommend.stored_model import model_for

# In the one query that reads everything, these stand where a friend's row has a trust value.
_OWN, _STAMP = 0, -1


@dataclass(frozen=True)
class Forecast:
    expected: float  # in stars, unrounded
    half_stars: int
    low: int  # the 80% range, in half stars
    high: int
    few_ratings: bool  # the viewer has rated few films
    few_raters: bool  # few members have rated this one

    @property
    def knows_little(self) -> bool:
        return self.few_ratings or self.few_raters


def forecasts(viewer: Viewer, film_ids: Iterable[int]) -> dict[int, Forecast]:
    """A forecast for every film, in one query. A visitor has none."""
    films = sorted(set(film_ids))
    if not viewer.is_authenticated or not films:
        return {}
    taste, opinions = _read(viewer.ratings.all(), friends_ratings(viewer).filter(film__in=films))
    table = (column.tolist() for column in taste.forecast(np.array(films), opinions))
    return {
        film: Forecast(
            expected / 2, shown, low, high, taste.count < FEW_RATINGS, raters < FEW_RATERS
        )
        for film, expected, shown, low, high, raters in zip(films, *table, strict=True)
    }


def score_all(member: Member, *, shared_only: bool = False) -> Scores:
    """How promising every film is for the member, seen or not, in one query.

    Whatever other people will see the outcome of must ask for `shared_only`.
    """
    own = member.ratings.filter(only_me=False) if shared_only else member.ratings.all()
    return score_films(*_read(own, friends_ratings(member)))


def friends_ratings(member: Member) -> QuerySet[Rating]:
    """A block removes the friendship, so the member may see all of these."""
    return Rating.objects.shared().filter(member__listings__member=member)


def _read(own: QuerySet[Rating], friends: QuerySet[Rating]) -> tuple[Taste, Opinions]:
    rows = StoredModel.objects.values_list("stamp", Value(0), Value(_STAMP)).union(
        own.values_list("film", "half_stars", Value(_OWN)),
        friends.values_list("film", "half_stars", "member__listings__trust"),
        all=True,
    )
    films, half_stars, trust = columns(rows, 3)
    half_stars, mine, theirs = half_stars.astype(np.uint8), trust == _OWN, trust > 0
    model = model_for(int(films[trust == _STAMP].sum()))
    return (
        Taste(model, films[mine], half_stars[mine]),
        Opinions(films[theirs], half_stars[theirs], trust[theirs].astype(np.uint8)),
    )
