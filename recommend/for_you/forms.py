from django import forms
from django.db.models import QuerySet

from movies.catalogue.filters import ANY, FilmFilter
from movies.models import Film

RUNTIMES = [(90, "Up to 1½ hours"), (120, "Up to 2 hours"), (150, "Up to 2½ hours")]


class FiltersForm(FilmFilter):
    runtime = forms.TypedChoiceField(choices=[*ANY, *RUNTIMES], coerce=int, required=False)
    watchlist = forms.BooleanField(required=False)

    def films(self) -> QuerySet[Film]:
        runtime = self.cleaned_data["runtime"]
        return super().films().filter(runtime__lte=runtime) if runtime else super().films()
