"""All that a member has recorded about some films, for their pages and cards."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import DateField, QuerySet, Value
from django.db.models.functions import Cast

from accounts.models import Member
from common.prepared import prepared
from movies.models import Mark, Rating, Viewing


@dataclass
class Standing:
    half_stars: int | None = None
    rating_is_only_me: bool = False
    marks: set[str] = field(default_factory=set)
    viewings: list[tuple[int, date | None]] = field(default_factory=list)  # Ids, latest first.


def standings(member: Member, film_ids: Collection[int]) -> dict[int, Standing]:
    found = {film_id: Standing() for film_id in film_ids}
    for film_id, kind, number, only_me, watched_on in _entries(member.pk, film_ids):
        standing = found[film_id]
        if kind == "viewing":
            standing.viewings.append((number, watched_on))
        elif kind == "rating":
            standing.half_stars, standing.rating_is_only_me = number, only_me
        else:
            standing.marks.add(kind)
    for standing in found.values():
        standing.viewings.sort(key=lambda each: (each[1] or date.min, each[0]), reverse=True)
    return found


@prepared
def _entries(member_id: int, film_ids: Collection[int]) -> QuerySet[Viewing, Any]:
    """One query for three tables, as the film page has few to spend."""
    theirs = {"member": member_id, "film__in": film_ids}
    no_date = Cast(Value(None), DateField())
    viewings = Viewing.objects.filter(**theirs).values_list(
        "film", Value("viewing"), "pk", "only_me", "watched_on"
    )
    ratings = Rating.objects.filter(**theirs).values_list(
        "film", Value("rating"), "half_stars", "only_me", no_date
    )
    marks = Mark.objects.filter(**theirs).values_list("film", "kind", "pk", "only_me", no_date)
    return viewings.union(ratings, marks, all=True)
