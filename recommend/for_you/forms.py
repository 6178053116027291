from django import forms
from django.db.models import F, QuerySet
from django.utils import timezone

from movies.genres import GENRES_BY_SLUG
from movies.models import Film

ANY = [("", "Any")]
RUNTIMES = [(90, "Up to 1½ hours"), (120, "Up to 2 hours"), (150, "Up to 2½ hours")]


def _decades() -> list[tuple[int | str, str]]:
    starts = range(timezone.now().year // 10 * 10, 1899, -10)
    return [*ANY, *((start, f"{start}s") for start in starts)]


class FiltersForm(forms.Form):
    genre = forms.ChoiceField(
        choices=[*ANY, *((slug, genre.label) for slug, genre in GENRES_BY_SLUG.items())],
        required=False,
    )
    decade = forms.TypedChoiceField(choices=_decades, coerce=int, required=False)
    runtime = forms.TypedChoiceField(choices=[*ANY, *RUNTIMES], coerce=int, required=False)
    watchlist = forms.BooleanField(required=False)

    def films(self) -> QuerySet[Film]:
        films = Film.objects.all()
        if slug := self.cleaned_data["genre"]:
            matching = F("genre_mask").bitand(GENRES_BY_SLUG[slug].value)
            films = films.alias(matching=matching).filter(matching__gt=0)
        if decade := self.cleaned_data["decade"]:
            films = films.filter(year__range=(decade, decade + 9))
        if runtime := self.cleaned_data["runtime"]:
            films = films.filter(runtime__lte=runtime)
        return films
