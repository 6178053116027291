from django import forms
from django.db.models import QuerySet
from django.utils import timezone

from movies.catalogue.browsing import films_of
from movies.catalogue.forms import GENRE_CHOICES
from movies.genres import GENRES_BY_SLUG
from movies.models import Film

ANY = [("", "Any")]
RUNTIMES = [(90, "Up to 1½ hours"), (120, "Up to 2 hours"), (150, "Up to 2½ hours")]


def _decades() -> list[tuple[int | str, str]]:
    starts = range(timezone.now().year // 10 * 10, 1899, -10)
    return [*ANY, *((start, f"{start}s") for start in starts)]


class FiltersForm(forms.Form):
    genre = forms.ChoiceField(choices=[*ANY, *GENRE_CHOICES], required=False)
    decade = forms.TypedChoiceField(choices=_decades, coerce=int, required=False)
    runtime = forms.TypedChoiceField(choices=[*ANY, *RUNTIMES], coerce=int, required=False)
    watchlist = forms.BooleanField(required=False)

    def films(self) -> QuerySet[Film]:
        films = films_of(
            GENRES_BY_SLUG.get(self.cleaned_data["genre"]), self.cleaned_data["decade"]
        )
        if runtime := self.cleaned_data["runtime"]:
            films = films.filter(runtime__lte=runtime)
        return films
