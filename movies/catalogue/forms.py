from typing import Any

from django import forms
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from common.countries import country_choices
from common.forms import CorrectableForm, TextField, line_field
from common.validation import TextRule
from movies.catalogue.descriptions import (
    MAX_NAME_LENGTH,
    MAX_NAMES,
    MAX_TITLE_LENGTH,
    RUNTIMES,
    TMDB_IDS,
    FilmDescription,
)
from movies.catalogue.search import MAX_QUERY_LENGTH
from movies.genres import GENRES_BY_SLUG, Genre
from movies.models import Catalogue, Film
from movies.years import FILM_YEARS

GENRE_CHOICES = [(genre.slug, genre.label) for genre in Genre]


class SearchForm(forms.Form):
    q = line_field(MAX_QUERY_LENGTH, label=gettext_lazy("Search"))


class LinesField(TextField):
    """Cleans to a tuple of the lines that are not blank."""

    def __init__(self, longest: int, **options: Any) -> None:
        name = pgettext_lazy("the text in a field, as a sentence’s subject", "This")
        rule = TextRule(name, MAX_NAMES * (longest + 1))
        super().__init__(rule, rows=2, help_text=gettext_lazy("One on each line."), **options)
        self.longest = longest

    def prepare_value(self, value: Any) -> Any:
        return "\n".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        lines = tuple(filter(None, map(str.strip, super().clean(value).split("\n"))))
        if len(lines) > MAX_NAMES or any(len(line) > self.longest for line in lines):
            raise forms.ValidationError(
                _("Give at most %(lines)s lines, of at most %(length)s characters each.")
                % {"lines": MAX_NAMES, "length": self.longest},
                code="too_long",
            )
        return lines


class FilmForm(forms.Form):
    title = line_field(MAX_TITLE_LENGTH, label=gettext_lazy("Title"), required=True)
    year = forms.IntegerField(
        label=gettext_lazy("Year"),
        required=False,
        min_value=FILM_YEARS[0],
        max_value=FILM_YEARS[-1],
        help_text=gettext_lazy("Of its first showing."),
    )
    directors = LinesField(MAX_NAME_LENGTH, label=gettext_lazy("Directors"))
    original_title = line_field(
        MAX_TITLE_LENGTH,
        label=gettext_lazy("Original title"),
        help_text=gettext_lazy("In its own language, if different."),
    )
    runtime = forms.IntegerField(
        label=gettext_lazy("Runtime"),
        required=False,
        min_value=RUNTIMES[0],
        max_value=RUNTIMES[-1],
        help_text=gettext_lazy("In minutes."),
    )
    genres = forms.MultipleChoiceField(
        label=gettext_lazy("Genres"),
        choices=GENRE_CHOICES,
        required=False,
        widget=forms.CheckboxSelectMultiple({"class": "genre-choices"}),
    )

    def description(self) -> FilmDescription:
        fields = dict(self.cleaned_data)
        fields.pop("key", None)
        genres = {GENRES_BY_SLUG[slug].value for slug in fields.pop("genres")}
        return FilmDescription(**fields, genre_mask=sum(genres))


class NewFilmForm(FilmForm, CorrectableForm):
    pass


class EditFilmForm(FilmForm):
    other_titles = LinesField(MAX_TITLE_LENGTH, label=gettext_lazy("Other titles"))
    imdb_id = forms.RegexField(
        r"\Att[0-9]{7,10}\Z",
        label=gettext_lazy("IMDb id"),
        required=False,
        strip=True,
        help_text=gettext_lazy("From the film’s address there, such as tt0073195."),
    )
    tmdb_id = forms.IntegerField(
        label=gettext_lazy("TMDB id"), required=False, min_value=TMDB_IDS[0], max_value=TMDB_IDS[-1]
    )

    def __init__(self, data: Any, film: Film) -> None:
        super().__init__(data, initial=vars(film) | {"genres": [each.slug for each in film.genres]})

    def film_fields(self) -> dict[str, Any]:
        fields = self.description().as_fields()
        return {name: fields[name] for name in fields if name in (*self.fields, "genre_mask")}


class SourcesForm(forms.Form):
    uses_wikidata = forms.BooleanField(
        label=gettext_lazy("Use Wikidata"),
        required=False,
        help_text=gettext_lazy(
            "Films’ ids and titles, and searches that find nothing here, are then sent to "
            "Wikidata. Members’ names are not."
        ),
    )
    contact = line_field(
        Catalogue.MAX_CONTACT_LENGTH,
        label=gettext_lazy("Where Wikidata can reach you"),
        help_text=gettext_lazy(
            "An e-mail or web address, which Wikidata requires with every request."
        ),
    )


class TmdbForm(forms.Form):
    token = forms.CharField(
        label=gettext_lazy("API key or read access token"),
        max_length=Catalogue.MAX_TOKEN_LENGTH,
        widget=forms.TextInput({"autocomplete": "off", "spellcheck": "false"}),
        help_text=gettext_lazy(
            "TMDB is then sent films’ ids and titles, and searches that find nothing here. "
            "Members’ browsers fetch posters from it."
        ),
    )


class CountryForm(forms.Form):
    country = forms.ChoiceField(
        label=gettext_lazy("Your country"),
        choices=lambda: [("", gettext_lazy("Choose a country")), *country_choices()],
        help_text=gettext_lazy("It is used only to show you where films can be watched."),
    )
