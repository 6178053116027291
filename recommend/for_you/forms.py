from django import forms
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import Member
from common.forms import MomentField
from movies.catalogue.descriptions import RUNTIMES
from movies.catalogue.filters import ANY, FilmFilter
from movies.models import Film, Mark

RUNTIME_CHOICES = [
    (90, gettext_lazy("Up to 1½ hours")),
    (120, gettext_lazy("Up to 2 hours")),
    (150, gettext_lazy("Up to 2½ hours")),
]


class PicksFilter(FilmFilter):
    """What For you and Movie night both filter by."""

    runtime = forms.IntegerField(
        label=gettext_lazy("Runtime"),
        required=False,
        min_value=RUNTIMES[0],
        max_value=RUNTIMES[-1],
        widget=forms.Select(choices=[*ANY, *RUNTIME_CHOICES]),
    )

    def films(self) -> QuerySet[Film]:
        runtime = self.cleaned_data["runtime"]
        return super().films().filter(runtime__lte=runtime) if runtime else super().films()


class FiltersForm(PicksFilter):
    watchlist = forms.BooleanField(label=gettext_lazy("On my watchlist"), required=False)

    def films_for(self, member: Member) -> QuerySet[Film]:
        films = self.films() & Film.objects.visible_to(member)
        if not self.cleaned_data["watchlist"]:
            return films
        return films.filter(pk__in=member.marks.filter(kind=Mark.Kind.WATCHLIST).values("film"))


class AnswerForm(forms.Form):
    """Names the outcome instead of toggling, so that a double click does no harm."""

    answer = forms.ChoiceField(choices=[(name, name) for name in ("seen", "dismiss", "restore")])


class UndoSeenForm(forms.Form):
    """How the film stood on the watchlist before "Seen it" took it off."""

    wanted_since = MomentField(required=False)
    only_me = forms.BooleanField(required=False)
