"""A new member's first step: rating the classics, then the films that tell most about them."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.db.models import BigIntegerField, QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse

from accounts.access import MemberRequest
from common.forms import cleaned
from common.http import form_page, posted, render_form
from common.limits import COSTLY_PAGES
from movies.catalogue.search import films_in_order
from movies.fields import StarsField
from movies.models import Film, Rating
from movies.ratings import save_ratings
from recommend.rankings import ForYou

CLASSICS = 50
TELLING = 18
# The session remembers the latest films that were offered, so that each round asks about others.
ASKED, MOST_REMEMBERED = "welcome_asked", 600


class AskedForm(forms.Form):
    """The telling films that the page showed, since a refit may have changed the choice."""

    asked = forms.RegexField(rf"\A([0-9]{{1,19}},){{1,{TELLING}}}\Z", required=False)

    def clean_asked(self) -> list[int]:
        ids = map(int, self.cleaned_data["asked"].split(",")[:-1])
        return [pk for pk in ids if pk <= BigIntegerField.MAX_BIGINT]


class RatingsForm(forms.Form):
    def __init__(self, data: Any, films: Iterable[Film]) -> None:
        super().__init__(data)
        self.films = {f"film-{film.pk}": film for film in films}
        self.fields = {name: StarsField(required=False) for name in self.films}

    def rows(self, films: Iterable[Film]) -> list[tuple[Film, forms.BoundField]]:
        return [(film, self[f"film-{film.pk}"]) for film in films]

    def ratings(self) -> list[Rating]:
        chosen = self.cleaned_data.items()
        return [Rating(film=self.films[name], half_stars=stars) for name, stars in chosen if stars]


@form_page
def welcome(request: MemberRequest) -> HttpResponse:
    """Offers only unrated films, so that coming back to it overwrites nothing."""
    member, is_later_round = request.user, "more" in request.GET
    unrated = Film.objects.visible_to(member).exclude(pk__in=member.ratings.values("film"))
    is_classic = {"afi_rank__range": (1, CLASSICS)}
    classics = [] if is_later_round else list(unrated.filter(**is_classic).order_by("afi_rank"))
    telling = _telling_films(request, unrated.exclude(**is_classic))
    form = RatingsForm(posted(request), [*classics, *telling])
    if form.is_valid():
        save_ratings(member, form.ratings())
        asked = [*request.session.get(ASKED, []), *(film.pk for film in telling)]
        request.session[ASKED] = asked[-MOST_REMEMBERED:]
        wants_more = "more" in request.POST
        return redirect(f"{reverse('welcome')}?more" if wants_more else "welcome-friends")
    return render_form(
        request,
        "recommend/welcome.html",
        form,
        is_later_round=is_later_round,
        classics=form.rows(classics),
        telling=form.rows(telling),
    )


def _telling_films(request: MemberRequest, films: QuerySet[Film]) -> list[Film]:
    if request.method == "POST":
        shown = cleaned(AskedForm(request.POST))["asked"]
        return sorted(films.filter(pk__in=shown), key=lambda film: shown.index(film.pk))
    COSTLY_PAGES.enforce(request)
    fresh = films.exclude(pk__in=request.session.get(ASKED, []))
    return films_in_order(ForYou(request.user).telling_films(fresh, TELLING))
