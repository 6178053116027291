"""A new member's first step: rating the classics that they have seen."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import MemberRequest
from common.http import form_page, posted, render_form
from movies.fields import StarsField
from movies.models import Film, Rating
from movies.ratings import save_ratings

CLASSICS = 50


class ClassicsForm(forms.Form):
    def __init__(self, data: Any, films: Iterable[Film]) -> None:
        super().__init__(data)
        self.films = {f"film-{film.pk}": film for film in films}
        self.fields = {name: StarsField(required=False) for name in self.films}

    def rows(self) -> list[tuple[Film, forms.BoundField]]:
        return [(film, self[name]) for name, film in self.films.items()]

    def ratings(self) -> list[Rating]:
        chosen = self.cleaned_data.items()
        return [Rating(film=self.films[name], half_stars=stars) for name, stars in chosen if stars]


@form_page
def welcome(request: MemberRequest) -> HttpResponse:
    """Offers only unrated films, so that coming back to it overwrites nothing."""
    classics = Film.objects.filter(afi_rank__range=(1, CLASSICS)).order_by("afi_rank")
    unrated = classics.exclude(pk__in=request.user.ratings.values("film"))
    form = ClassicsForm(posted(request), unrated)
    if form.is_valid():
        save_ratings(request.user, form.ratings())
        return redirect("welcome-friends")
    return render_form(request, "movies/welcome.html", form)
