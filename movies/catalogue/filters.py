"""The genre and decade menus of any page that filters films."""

from django import forms
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy
from django_stubs_ext import StrOrPromise

from movies.catalogue.browsing import films_of
from movies.catalogue.forms import GENRE_CHOICES
from movies.genres import GENRES_BY_SLUG
from movies.models import Film
from movies.years import FILM_YEARS

ANY: list[tuple[str, StrOrPromise]] = [("", pgettext_lazy("in a filter’s menu", "Any"))]


def _decades() -> list[tuple[int | str, StrOrPromise]]:
    starts = range(timezone.now().year // 10 * 10, FILM_YEARS[0] - 10, -10)
    return [*ANY, *((start, _("%(decade)ss") % {"decade": start}) for start in starts)]


class FilmFilter(forms.Form):
    genre = forms.ChoiceField(
        label=gettext_lazy("Genre"), choices=[*ANY, *GENRE_CHOICES], required=False
    )
    decade = forms.TypedChoiceField(
        label=gettext_lazy("Decade"), choices=_decades, coerce=int, required=False
    )

    def films(self) -> QuerySet[Film]:
        return films_of(GENRES_BY_SLUG.get(self.cleaned_data["genre"]), self.cleaned_data["decade"])
