"""A member's forecasts, from the stored model and their ratings as they stand now."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from django.db import connection

from accounts.models import Member, Viewer
from recommend.columns import columns
from recommend.engine.forecast.friends import Opinions
from recommend.engine.forecast.ranking import FEW_RATERS, Scores, score_films
from recommend.engine.forecast.taste import FEW_RATINGS, Taste
from recommend.stored_model import model_for

# In the one query that reads everything, these stand where a friend's row has a trust value.
_OWN, _STAMP = 0, -1

# Nearly every page runs this, and the ORM takes longer to write it than the database to answer.
# CROSS JOIN makes SQLite start from the friends, not from the film's many raters.
_EVERYTHING = f"""
    SELECT stamp, 0, {_STAMP} FROM recommend_storedmodel
    UNION ALL
    SELECT film_id, half_stars, {_OWN} FROM movies_rating WHERE member_id = %(member)s
    UNION ALL
    SELECT rating.film_id, rating.half_stars, edge.trust
    FROM social_friendship edge CROSS JOIN accounts_member friend CROSS JOIN movies_rating rating
    WHERE edge.member_id = %(member)s AND friend.id = edge.friend_id AND friend.is_active
        AND rating.member_id = edge.friend_id AND NOT rating.only_me
"""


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
    taste, opinions = _read(viewer, films)
    table = (column.tolist() for column in taste.forecast(np.array(films), opinions))
    return {
        film: Forecast(
            expected / 2, shown, low, high, taste.count < FEW_RATINGS, raters < FEW_RATERS
        )
        for film, expected, shown, low, high, raters in zip(films, *table, strict=True)
    }


def score_all(member: Member) -> Scores:
    """How promising every film is for the member, seen or not, in one query."""
    return score_films(*_read(member))


def _read(member: Member, only_films: Sequence[int] = ()) -> tuple[Taste, Opinions]:
    """A block removes the friendship, so friends need no check for one."""
    listed = ",".join(f"{film:d}" for film in only_films)
    query = f"{_EVERYTHING} AND rating.film_id IN ({listed})" if listed else _EVERYTHING
    with connection.cursor() as cursor:
        cursor.execute(query, {"member": member.pk})
        films, half_stars, trust = columns(cursor.fetchall(), 3)
    half_stars, mine, theirs = half_stars.astype(np.uint8), trust == _OWN, trust > 0
    model = model_for(int(films[trust == _STAMP].sum()))
    return (
        Taste(model, films[mine], half_stars[mine]),
        Opinions(films[theirs], half_stars[theirs], trust[theirs].astype(np.uint8)),
    )
