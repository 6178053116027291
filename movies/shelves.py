"""The films on a member's shelves: seen, watchlist and favourites."""

from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.models import Member, Viewer
from movies.marks import seen_film_ids
from movies.models import Film, Mark, Rating, Viewing


def on_shelf(films: QuerySet[Film], viewer: Viewer, member: Member, kind: str) -> QuerySet[Any]:
    """Each has the member's `half_stars`."""
    marks = Mark.objects.visible_to(viewer).filter(member=member, kind=kind)
    mark = marks.filter(film=OuterRef("pk"))
    rating = Rating.objects.visible_to(viewer).filter(member=member, film=OuterRef("pk"))
    films = films.annotate(half_stars=Subquery(rating.values("half_stars")))
    if kind != Mark.Kind.SEEN:
        films = films.filter(pk__in=marks.values("film"))
        return films.alias(shelved_at=mark.values("posted_at"))
    viewings = Viewing.objects.visible_to(viewer).filter(member=member, film=OuterRef("pk"))
    entries = (rating, viewings.order_by("-posted_at"), mark)
    return films.filter(pk__in=seen_film_ids(viewer, member.pk)).alias(
        shelved_at=Coalesce(*(entry.values("posted_at")[:1] for entry in entries))
    )
