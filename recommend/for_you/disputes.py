"""Films on which a member's friends are far from the crowd."""

import numpy as np
from django.db.models import QuerySet

from common.prepared import prepared
from movies.models import Film
from recommend.engine.arrays import positions
from recommend.engine.forecast.history import History

DISAGREEMENT = 1  # stars
SMALLEST_CROWD = 3  # raters who are not friends
MOST_DISPUTES = 6


def disputed_films(history: History) -> list[int]:
    """Where friends, weighted by the member's own trust, are far from the average. Unseen first."""
    heard = history.opinions
    rows = _averages(np.setdiff1d(heard.films, history.dismissed).tolist())
    if not rows:
        return []
    films, averages, raters = map(np.array, zip(*rows, strict=True))
    at, trust = positions(films, heard.films), heard.trust.astype(np.int64)
    friends, weight, half_stars = (
        np.bincount(at, each, len(films) + 1)[:-1]
        for each in (None, trust, trust * heard.half_stars)
    )
    gaps = abs(half_stars / weight / 2 - averages)
    is_disputed = (gaps >= DISAGREEMENT) & (raters - friends >= SMALLEST_CROWD)
    # Several friends who agree count for more than one who shouts.
    order = np.lexsort((-gaps * friends / (friends + 1), np.isin(films, history.settled)))
    disputed: list[int] = films[order[is_disputed[order]]][:MOST_DISPUTES].tolist()
    return disputed


@prepared
def _averages(film_ids: list[int]) -> QuerySet[Film, tuple[int, float | None, int]]:
    films = Film.objects.filter(pk__in=film_ids, rating_count__gt=SMALLEST_CROWD)
    return films.order_by("pk").values_list("pk", "average", "rating_count")
