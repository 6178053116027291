from django import forms
from django.contrib.auth.decorators import login_not_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Member, SiteSettings
from common.forms import MomentField
from filmtrust.home.activity import Place, friends_activity
from movies.models import Film, Mark
from movies.models.entries import NEWEST_FIRST
from movies.models.films import BEST_KNOWN_FIRST

FILMS_SHOWN = 6


class OlderForm(forms.Form):
    before = MomentField(required=False)
    member = forms.IntegerField(required=False, min_value=0, max_value=10**18)

    def place(self) -> Place | None:
        before, member_id = self.cleaned_data["before"], self.cleaned_data["member"]
        return Place(before, member_id or 0) if before else None


@login_not_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if request.user.is_authenticated:
        return _friends_home(request, request.user)
    films = list(Film.objects.public().order_by(*BEST_KNOWN_FIRST)[:FILMS_SHOWN])
    context = {"films": films, "site": SiteSettings.current()}
    return render(request, "filmtrust/landing.html", context)


def _friends_home(request: HttpRequest, member: Member) -> HttpResponse:
    form = OlderForm(request.GET)
    if not form.is_valid():
        raise Http404
    wanted = member.marks.filter(kind=Mark.Kind.WATCHLIST).select_related("film")
    context = {
        "activity": friends_activity(member, form.place()),
        "watchlist": [mark.film for mark in wanted.order_by(*NEWEST_FIRST)[:FILMS_SHOWN]],
    }
    return render(request, "filmtrust/home.html", context)
