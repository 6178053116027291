"""A member's forecasts, from the stored model and their ratings as they stand now."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from django.db.models import OuterRef, QuerySet, Subquery

from accounts.models import Viewer
from movies.models import Rating
from recommend.columns import columns, constant
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.taste import FEW_RATINGS, Taste, taste_of
from recommend.histories import heard_ratings
from recommend.models import StoredModel
from recommend.stored_model import model_for
from social.models import Friendship
from social.visibility import prepared_for_viewer

# In the one query that reads everything, these stand where a friend's row has a trust value.
_OWN, _STAMP = 0, -1
_Row = tuple[int, int, int]


@dataclass(frozen=True)
class Forecast:
    expected: float  # in stars, unrounded
    half_stars: int
    low: int  # the 80% range, in half stars
    high: int
    few_ratings: bool  # the viewer has rated few films
    few_raters: bool  # few have rated this one, here or in the reference, and it has no labels

    @property
    def knows_little(self) -> bool:
        return self.few_ratings or self.few_raters


def forecasts(viewer: Viewer, film_ids: Iterable[int]) -> dict[int, Forecast]:
    """A forecast for every film, in one query. A visitor has none."""
    films = sorted(set(film_ids))
    if not viewer.is_authenticated or not films:
        return {}
    return forecasts_from(*_read(_rows_for_films(viewer, films)), films)


def forecasts_from(taste: Taste, opinions: Opinions, films: list[int]) -> dict[int, Forecast]:
    """`films` are ascending."""
    table = (column.tolist() for column in taste.forecast(np.array(films, np.int64), opinions))
    return {
        film: Forecast(expected / 2, shown, low, high, taste.count < FEW_RATINGS, bool(obscure))
        for film, expected, shown, low, high, obscure in zip(films, *table, strict=True)
    }


def _read(rows: list[_Row]) -> tuple[Taste, Opinions]:
    films, half_stars, trust = columns(rows, 3)
    half_stars, mine, theirs = half_stars.astype(np.uint8), trust == _OWN, trust > 0
    model = model_for(int(films[trust == _STAMP].sum()))
    return (
        taste_of(model, films[mine], half_stars[mine]),
        Opinions(films[theirs], half_stars[theirs], trust[theirs].astype(np.uint8)),
    )


@prepared_for_viewer
def _rows_for_films(viewer: Viewer, film_ids: list[int]) -> QuerySet[Any, _Row]:
    """The model's stamp, the viewer's ratings, and their friends' ratings with their trust."""
    friendships = Friendship.objects.filter(member=viewer.pk)
    trust = Subquery(friendships.filter(friend=OuterRef("member")).values("trust"))
    return StoredModel.objects.values_list("stamp", constant(0), constant(_STAMP)).union(
        Rating.objects.filter(member=viewer.pk).values_list("film", "half_stars", constant(_OWN)),
        heard_ratings(viewer).filter(film__in=film_ids).values_list("film", "half_stars", trust),
        all=True,
    )
