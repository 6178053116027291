"""Which films to put forward."""

from typing import Any

import numpy as np
from django.db.models import Count, F, FloatField, Max, QuerySet, Sum
from django.db.models.functions import Abs, Cast

from accounts.models import Member, Viewer
from common.prepared import id_list
from movies.marks import seen_film_ids
from movies.models import Film, Mark, Rating
from recommend.engine.arrays import Ids
from recommend.forecasts import score_all
from social.visibility import prepared_for_viewer

MOST_PICKS = 96
# Most filters leave enough of the best few films, which saves reading the whole catalogue.
FIRST_LOOK = 900

DISAGREEMENT = 1  # stars
SMALLEST_CROWD = 3  # raters who are not friends
MOST_DISPUTES = 6

seen_by = prepared_for_viewer(seen_film_ids)


def pick_films(
    member: Member, seen: list[int], films: QuerySet[Film], *, watchlist: bool = False
) -> list[int]:
    """The best of `films` that are not in `seen`. Only a watchlist offers unrated films."""
    scores = score_all(member)
    candidates = scores.films
    if watchlist:
        candidates = _ids(
            member.marks.filter(kind=Mark.Kind.WATCHLIST).values_list("film", flat=True)
        )
    candidates = candidates[~np.isin(candidates, seen)]

    # Even with no filter, the model may know of films that have since been merged away.
    ids = films.values_list("pk", flat=True)
    best = scores.best(FIRST_LOOK if films.query.has_filters() else 2 * MOST_PICKS, candidates)
    found = best[np.isin(best, _ids(ids.filter(pk__in=id_list(best.tolist()))))]
    if len(found) < MOST_PICKS and len(best) < len(candidates):
        matching = _ids(ids if watchlist else ids.filter(rating_count__gt=0))
        found = scores.best(MOST_PICKS, candidates[np.isin(candidates, matching)])
    picks: list[int] = found[:MOST_PICKS].tolist()
    return picks


def disputed_films(member: Member, seen: list[int]) -> list[int]:
    return sorted(_disputes(member), key=set(seen).__contains__)[:MOST_DISPUTES]


@prepared_for_viewer
def _disputes(member: Viewer) -> QuerySet[Any, int]:
    """Where the member's friends, weighted by the member's own trust, are far from the average."""
    trust = F("member__listings__trust")
    circle = Cast(Sum(trust * F("half_stars")), FloatField()) / Sum(trust) / 2
    return (
        friends_ratings(member)
        .values("film")
        .annotate(gap=Abs(circle - Max("film__average")), friends=Count("pk"))
        .alias(crowd=Max("film__rating_count") - F("friends"))
        .filter(gap__gte=DISAGREEMENT, crowd__gte=SMALLEST_CROWD)
        # Several friends who agree count for more than one who shouts.
        .order_by(-F("gap") * F("friends") / (F("friends") + 1), "film")
        .values_list("film", flat=True)
    )


def friends_ratings(member: Viewer) -> QuerySet[Rating]:
    return Rating.objects.visible_to(member).filter(member__listings__member=member.pk)


def _ids(rows: QuerySet[Film, int] | QuerySet[Mark, int]) -> Ids:
    return np.sort(np.fromiter(rows, np.int64))
