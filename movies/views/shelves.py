"""A member's three shelves of films: seen, watchlist and favourites."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db.models import F, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce, Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.common.forms import cleaned
from accounts.common.paging import paginate
from accounts.models import Member, Viewer
from movies.catalogue.filters import ANY, FilmFilter
from movies.marks import seen_film_ids
from movies.models import Film, Mark, Rating, Viewing
from movies.stars import HALF_STARS, as_stars, in_words
from social.visibility import member_or_404

SUBJECTS = {"seen": "films", "watchlist": "watchlist", "favourite": "favourites"}
SORTS: dict[str, tuple[str, Any]] = {
    "": ("Latest added", F("added_at").desc()),
    "title": ("Title", Lower("title")),
    "newest": ("Newest film", F("year").desc(nulls_last=True)),
    "oldest": ("Oldest film", F("year").asc(nulls_last=True)),
    "best": ("Most stars", F("half_stars").desc(nulls_last=True)),
    "worst": ("Fewest stars", F("half_stars").asc(nulls_last=True)),
    "average": ("Highest average", F("average").desc(nulls_last=True)),
    "shortest": ("Shortest", F("runtime").asc(nulls_last=True)),
}
STARS = {as_stars(step): step for step in reversed(HALF_STARS)}


class ShelfFilter(FilmFilter):
    stars = forms.ChoiceField(
        required=False,
        choices=[
            *ANY,
            *((stars, in_words(step)) for stars, step in STARS.items()),
            ("none", "Not rated"),
        ],
    )
    sort = forms.ChoiceField(
        required=False, label="Sort by", choices=[(key, sort[0]) for key, sort in SORTS.items()]
    )


@login_not_required
@require_safe
def shelf(request: HttpRequest, name: str, kind: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    form = ShelfFilter(request.GET)
    chosen = cleaned(form)
    films = _on_shelf(form.films(), request.user, member, kind)
    if chosen["stars"]:
        films = films.filter(half_stars=STARS.get(chosen["stars"]))
    page = paginate(request, films.order_by(SORTS[chosen["sort"]][1], "-pk"))
    context = {
        "member": member,
        "subject": SUBJECTS[kind],
        "kind": kind,
        "form": form,
        "is_filtered": any(chosen[name] for name in ("genre", "decade", "stars")),
        "page": page,
        "still_in_diary": _still_in_diary(member, page) if kind == Mark.Kind.SEEN else (),
    }
    return render(request, "movies/shelf.html", context)


def _still_in_diary(member: Member, films: Iterable[Any]) -> set[int]:
    """The films that are only me on the shelf, but that a shared viewing gives away."""
    hidden = [film.pk for film in films if film.only_me]
    shared = member.viewings.filter(film__in=hidden, only_me=False)
    return set(shared.values_list("film", flat=True))


def _on_shelf(films: QuerySet[Film], viewer: Viewer, member: Member, kind: str) -> QuerySet[Any]:
    """Each has the member's `half_stars`, and `only_me` unless it is here just by the diary."""
    marks = Mark.objects.visible_to(viewer).filter(member=member, kind=kind)
    mark = marks.filter(film=OuterRef("pk"))
    rating = Rating.objects.visible_to(viewer).filter(member=member, film=OuterRef("pk"))
    films = films.annotate(half_stars=Subquery(rating.values("half_stars")))
    if kind != Mark.Kind.SEEN:
        films = films.filter(pk__in=marks.values("film"))
        return films.alias(added_at=mark.values("posted_at")).annotate(
            only_me=mark.values("only_me")
        )
    viewings = Viewing.objects.visible_to(viewer).filter(member=member, film=OuterRef("pk"))
    entries = (rating, viewings.order_by("-posted_at"), mark)
    return (
        films.filter(pk__in=seen_film_ids(viewer, member.pk))
        .alias(added_at=Coalesce(*(entry.values("posted_at")[:1] for entry in entries)))
        .annotate(only_me=Coalesce(rating.values("only_me"), mark.values("only_me")))
    )
