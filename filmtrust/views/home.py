from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Member, SiteSettings
from clubs.agenda import next_nights
from common.forms import MomentField
from common.prepared import prepared
from filmtrust.demo.circles import DIVISIVE_TITLE, DIVISIVE_YEAR
from filmtrust.home.activity import friends_activity
from filmtrust.home.loved import loved_by_friends
from filmtrust.home.stream import Place
from filmtrust.home.waiting import waiting_for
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
        return _members_home(request, request.user)
    films = list(Film.objects.public().order_by(*BEST_KNOWN_FIRST)[:FILMS_SHOWN])
    context = {"films": films, "site": SiteSettings.current(), "example": _demo_example()}
    return render(request, "filmtrust/landing.html", context)


def _members_home(request: HttpRequest, member: Member) -> HttpResponse:
    form = OlderForm(request.GET)
    if not form.is_valid():
        raise Http404
    activity = friends_activity(member, form.place())
    context: dict[str, object] = {
        "activity": activity,
        "watchlist": [mark.film for mark in _newest_wanted(member.pk)],
    }
    if form.place() is None:
        has_room = activity.has_friends and activity.older_than is None
        context |= {
            "is_first_page": True,
            "example": _demo_example(),
            "nights": next_nights(member),
            "waiting": waiting_for(member),
            "loved": loved_by_friends(member) if has_room else [],
        }
    return render(request, "filmtrust/home.html", context)


@prepared
def _newest_wanted(member_id: int) -> QuerySet[Mark]:
    wanted = Mark.objects.filter(member=member_id, kind=Mark.Kind.WATCHLIST)
    return wanted.select_related("film").order_by(*NEWEST_FIRST)[:FILMS_SHOWN]


def _demo_example() -> Film | None:
    if not settings.DEMO:
        return None
    return Film.objects.public().filter(title=DIVISIVE_TITLE, year=DIVISIVE_YEAR).first()
