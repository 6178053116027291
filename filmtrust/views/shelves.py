"""A member's three shelves of films: seen, watchlist and favourites."""

from typing import Any

from django import forms
from django.contrib.auth.decorators import login_not_required
from django.db.models import F
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from common.forms import cleaned
from common.paging import paginate
from movies.catalogue.filters import ANY, FilmFilter
from movies.models.films import local_title
from movies.privacy import private_film_ids
from movies.shelves import on_shelf
from movies.stars import HALF_STARS, as_stars, in_words
from recommend.cards import film_cards
from social.visibility import member_or_404

TITLES = {
    "seen": gettext_lazy("%(name)s’s films"),
    "watchlist": gettext_lazy("%(name)s’s watchlist"),
    "favourite": gettext_lazy("%(name)s’s favourites"),
}
SORTS: dict[str, tuple[StrOrPromise, Any]] = {
    "": (gettext_lazy("Latest added"), F("shelved_at").desc()),
    "title": (gettext_lazy("Title"), Lower("shown_title")),
    "newest": (gettext_lazy("Newest film"), F("year").desc(nulls_last=True)),
    "oldest": (gettext_lazy("Oldest film"), F("year").asc(nulls_last=True)),
    "best": (gettext_lazy("Most stars"), F("half_stars").desc(nulls_last=True)),
    "worst": (gettext_lazy("Fewest stars"), F("half_stars").asc(nulls_last=True)),
    "average": (gettext_lazy("Highest average"), F("average").desc(nulls_last=True)),
    "shortest": (gettext_lazy("Shortest"), F("runtime").asc(nulls_last=True)),
}
STARS = {as_stars(step): step for step in reversed(HALF_STARS)}


def _star_choices() -> list[tuple[str, StrOrPromise]]:
    steps = ((stars, in_words(step)) for stars, step in STARS.items())
    return [*ANY, *steps, ("none", _("Not rated"))]


class ShelfFilter(FilmFilter):
    stars = forms.ChoiceField(required=False, label=gettext_lazy("Stars"), choices=_star_choices)
    sort = forms.ChoiceField(
        required=False,
        label=gettext_lazy("Sort by"),
        choices=[(key, sort[0]) for key, sort in SORTS.items()],
    )


@login_not_required
@require_safe
def shelf(request: HttpRequest, name: str, kind: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    form = ShelfFilter(request.GET)
    chosen = cleaned(form)
    films = on_shelf(form.films(), request.user, member, kind)
    if chosen["stars"]:
        films = films.filter(half_stars=STARS.get(chosen["stars"]))
    films = films.alias(shown_title=local_title())
    page = paginate(request, films.order_by(SORTS[chosen["sort"]][1], "-pk"))
    is_mine = member == request.user
    context = {
        "member": member,
        "title": TITLES[kind] % {"name": member},
        "kind": kind,
        "form": form,
        "is_filtered": any(chosen[name] for name in ("genre", "decade", "stars")),
        "page": page,
        "cards": film_cards(request.user, page),
        "private_ids": private_film_ids(member, [film.pk for film in page]) if is_mine else (),
    }
    return render(request, "filmtrust/shelf.html", context)
