"""All that a member has recorded about some films, for their pages and cards."""

from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from django.db.models import DateField, FloatField, IntegerField, QuerySet, Value
from django.db.models.functions import Cast

from accounts.models import Member
from common.prepared import prepared
from movies.models import Mark, PrivateFilm, Rating, Review, Viewing


@dataclass
class Standing:
    half_stars: int | None = None
    original: tuple[float, int] | None = None  # An imported rating's score, and its scale.
    marks: set[str] = field(default_factory=set)
    viewings: list[tuple[int, date | None]] = field(default_factory=list)  # Ids, latest first.
    only_me: bool = False  # The film's switch.
    private_kinds: set[str] = field(default_factory=set)  # "rating", "viewing", "review" or a mark


def standings(member: Member, film_ids: Collection[int]) -> dict[int, Standing]:
    found = {film_id: Standing() for film_id in film_ids}
    for film_id, kind, number, only_me, watched_on, score, scale in _entries(member.pk, film_ids):
        standing = found[film_id]
        if only_me:
            standing.private_kinds.add(kind)
        if kind == "switch":
            standing.only_me = True
        elif kind == "viewing":
            standing.viewings.append((number, watched_on))
        elif kind == "rating":
            standing.half_stars = number
            standing.original = (score, scale) if score is not None and scale else None
        elif kind != "review":
            standing.marks.add(kind)
    for standing in found.values():
        standing.viewings.sort(key=lambda each: (each[1] or date.min, each[0]), reverse=True)
    return found


@prepared
def _entries(member_id: int, film_ids: Collection[int]) -> QuerySet[Viewing, Any]:
    """One query for five tables, as the film page has few to spend."""
    theirs = {"member": member_id, "film__in": film_ids}
    no_date = Cast(Value(None), DateField())
    no_score = (Cast(Value(None), FloatField()), Cast(Value(None), IntegerField()))
    score = ("original_score", "original_scale")
    viewings = Viewing.objects.filter(**theirs).values_list(
        "film", Value("viewing"), "pk", "only_me", "watched_on", *score
    )
    ratings = Rating.objects.filter(**theirs).values_list(
        "film", Value("rating"), "half_stars", "only_me", no_date, *score
    )
    marks = Mark.objects.filter(**theirs).values_list(
        "film", "kind", "pk", "only_me", no_date, *no_score
    )
    reviews = Review.objects.filter(**theirs, only_me=True).values_list(
        "film", Value("review"), "pk", "only_me", no_date, *no_score
    )
    switches = PrivateFilm.objects.filter(**theirs, scope=PrivateFilm.Scope.FILM).values_list(
        "film", Value("switch"), "pk", Value(False), no_date, *no_score
    )
    return viewings.union(ratings, marks, reviews, switches, all=True)
