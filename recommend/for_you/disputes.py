"""Films on which a member's friends are far from the crowd."""

from typing import Any

from django.db.models import Count, F, FloatField, Max, QuerySet, Sum
from django.db.models.functions import Abs, Cast

from accounts.models import Member, Viewer
from movies.models import Rating
from recommend.engine.forecast.history import History
from social.visibility import prepared_for_viewer

DISAGREEMENT = 1  # stars
SMALLEST_CROWD = 3  # raters who are not friends
MOST_DISPUTES = 6


def disputed_films(member: Member, history: History) -> list[int]:
    """Those that the member has not seen come first."""
    dismissed, seen = set(history.dismissed.tolist()), set(history.settled.tolist())
    films = [film for film in _disputes(member) if film not in dismissed]
    return sorted(films, key=lambda film: film in seen)[:MOST_DISPUTES]


@prepared_for_viewer
def _disputes(member: Viewer) -> QuerySet[Any, int]:
    """Where the member's friends, weighted by the member's own trust, are far from the average."""
    trust = F("member__listings__trust")
    circle = Cast(Sum(trust * F("half_stars")), FloatField()) / Sum(trust) / 2
    return (
        Rating.objects.visible_to(member)
        .filter(member__listings__member=member.pk)
        .values("film")
        .annotate(gap=Abs(circle - Max("film__average")), friends=Count("pk"))
        .alias(crowd=Max("film__rating_count") - F("friends"))
        .filter(gap__gte=DISAGREEMENT, crowd__gte=SMALLEST_CROWD)
        # Several friends who agree count for more than one who shouts.
        .order_by(-F("gap") * F("friends") / (F("friends") + 1), "film")
        .values_list("film", flat=True)
    )
