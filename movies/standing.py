"""All that a member has recorded about one film, for its page."""

from dataclasses import dataclass, field
from datetime import date

from django.db.models import DateField, Value
from django.db.models.functions import Cast

from accounts.models import Member
from movies.models import Film, Mark, Rating, Viewing


@dataclass
class Standing:
    half_stars: int | None = None
    rating_is_only_me: bool = False
    marks: set[str] = field(default_factory=set)
    viewings: list[tuple[int, date | None]] = field(default_factory=list)  # Ids, latest first.


def standing_with(member: Member, film: Film) -> Standing:
    """One query for three tables, as the film page has few to spend."""
    theirs = {"member": member.pk, "film": film.pk}
    no_date = Cast(Value(None), DateField())
    viewings = Viewing.objects.filter(**theirs).values_list(
        Value("viewing"), "pk", "only_me", "watched_on"
    )
    rating = Rating.objects.filter(**theirs).values_list(
        Value("rating"), "half_stars", "only_me", no_date
    )
    marks = Mark.objects.filter(**theirs).values_list("kind", "pk", "only_me", no_date)

    standing = Standing()
    for kind, number, only_me, watched_on in viewings.union(rating, marks, all=True):
        if kind == "viewing":
            standing.viewings.append((number, watched_on))
        elif kind == "rating":
            standing.half_stars, standing.rating_is_only_me = number, only_me
        else:
            standing.marks.add(kind)
    standing.viewings.sort(key=lambda viewing: (viewing[1] or date.min, viewing[0]), reverse=True)
    return standing
