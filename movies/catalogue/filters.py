"""The genre and decade menus of any page that filters films."""

from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from movies.catalogue.browsing import films_of
from movies.catalogue.forms import GENRE_CHOICES
from movies.genres import GENRES_BY_SLUG
from movies.models import Film
from movies.years import FILM_YEARS

ANY = [("", "Any")]


def _decades() -> list[tuple[int | str, str]]:
    starts = range(timezone.now().year // 10 * 10, FILM_YEARS[0] - 10, -10)
    return [*ANY, *((start, f"{start}s") for start in starts)]


class FilmFilter(forms.Form):
    genre = forms.ChoiceField(choices=[*ANY, *GENRE_CHOICES], required=False)
    decade = forms.TypedChoiceField(choices=_decades, coerce=int, required=False)

    def films(self) -> QuerySet[Film]:
        return films_of(GENRES_BY_SLUG.get(self.cleaned_data["genre"]), self.cleaned_data["decade"])
