from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from movies.catalogue.filters import ANY, FilmFilter
from movies.models import Film
from recommend.for_you.answers import Wanted

RUNTIMES = [
    (90, gettext_lazy("Up to 1½ hours")),
    (120, gettext_lazy("Up to 2 hours")),
    (150, gettext_lazy("Up to 2½ hours")),
]


class PicksFilter(FilmFilter):
    """What For you and Movie night both filter by."""

    runtime = forms.TypedChoiceField(
        label=gettext_lazy("Runtime"), choices=[*ANY, *RUNTIMES], coerce=int, required=False
    )

    def films(self) -> QuerySet[Film]:
        runtime = self.cleaned_data["runtime"]
        return super().films().filter(runtime__lte=runtime) if runtime else super().films()


class FiltersForm(PicksFilter):
    watchlist = forms.BooleanField(label=gettext_lazy("On my watchlist"), required=False)


class AnswerForm(forms.Form):
    """Names the outcome instead of toggling, so that a double click does no harm."""

    answer = forms.ChoiceField(choices=[(name, name) for name in ("seen", "dismiss", "restore")])


class UndoSeenForm(forms.Form):
    wanted = forms.TypedChoiceField(choices=[(each.value, each) for each in Wanted], coerce=Wanted)
