"""Which films to put forward."""

import numpy as np
from django.db.models import Count, F, FloatField, Max, QuerySet, Sum
from django.db.models.functions import Abs, Cast

from accounts.models import Member
from movies.models import Film, Mark, Rating
from recommend.engine.arrays import Ids
from recommend.forecasts import score_all

MOST_PICKS = 96
# Most filters leave enough of the best few films, which saves reading the whole catalogue.
FIRST_LOOK = 900

DISAGREEMENT = 1  # stars
SMALLEST_CROWD = 3  # raters who are not friends
MOST_DISPUTES = 6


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
    found = best[np.isin(best, _ids(ids.filter(pk__in=best.tolist())))]
    if len(found) < MOST_PICKS and len(best) < len(candidates):
        found = scores.best(MOST_PICKS, candidates[np.isin(candidates, _ids(ids))])
    picks: list[int] = found[:MOST_PICKS].tolist()
    return picks


def disputed_films(member: Member, seen: list[int]) -> list[int]:
    """Where the member's friends, weighted by the member's own trust, are far from the average."""
    trust = F("member__listings__trust")
    circle = Cast(Sum(trust * F("half_stars")), FloatField()) / Sum(trust) / 2
    disputes = (
        friends_ratings(member)
        .values("film")
        .annotate(gap=Abs(circle - Max("film__average")), friends=Count("pk"))
        .alias(crowd=Max("film__rating_count") - F("friends"))
        .filter(gap__gte=DISAGREEMENT, crowd__gte=SMALLEST_CROWD)
        # Several friends who agree count for more than one who shouts.
        .order_by(-F("gap") * F("friends") / (F("friends") + 1), "film")
        .values_list("film", flat=True)
    )
    return sorted(disputes, key=set(seen).__contains__)[:MOST_DISPUTES]


def friends_ratings(member: Member) -> QuerySet[Rating]:
    return Rating.objects.visible_to(member).filter(member__listings__member=member)


def _ids(rows: QuerySet[Film, int] | QuerySet[Mark, int]) -> Ids:
    return np.sort(np.fromiter(rows, np.int64))
