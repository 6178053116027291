"""The genre and decade menus of any page that filters films."""

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.choices import CallableChoiceIterator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from common.forms import line_field
from common.languages import cached_per_language
from movies.catalogue.browsing import films_of
from movies.catalogue.descriptions import MAX_NAME_LENGTH
from movies.catalogue.forms import GENRE_CHOICES, SearchForm
from movies.genres import GENRES_BY_SLUG
from movies.models import Film
from movies.years import FILM_YEARS

ANY: list[tuple[str, StrOrPromise]] = [("", pgettext_lazy("in a filter’s menu", "Any"))]


@cached_per_language
def _genres() -> list[tuple[str, str]]:
    return [(slug, str(label)) for slug, label in (*ANY, *GENRE_CHOICES)]


def _decades() -> list[tuple[int | str, StrOrPromise]]:
    return _decades_until(timezone.now().year)


@cached_per_language
def _decades_until(year: int) -> list[tuple[int | str, StrOrPromise]]:
    starts = range(year // 10 * 10, FILM_YEARS[0] - 10, -10)
    return [*ANY, *((start, _("%(decade)ss") % {"decade": start}) for start in starts)]


class FilmFilter(forms.Form):
    genre = forms.TypedChoiceField(
        label=gettext_lazy("Genre"),
        required=False,
        choices=_genres,
        coerce=GENRES_BY_SLUG.__getitem__,
        empty_value=None,
    )
    decade = forms.IntegerField(
        label=gettext_lazy("Decade"),
        required=False,
        min_value=FILM_YEARS[0],
        max_value=FILM_YEARS[-1],
        step_size=10,
        widget=forms.Select(choices=CallableChoiceIterator(_decades)),
    )

    def films(self) -> QuerySet[Film]:
        return films_of(self.cleaned_data["genre"], self.cleaned_data["decade"])


class BrowseForm(SearchForm, FilmFilter):
    director = line_field(MAX_NAME_LENGTH, label=gettext_lazy("Director"))
