"""Movie night's pages."""

from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.models import Guest, Night
from clubs.nights.forms import NewNightForm, NightForm
from clubs.nights.guests import guests_of, places_of, voters
from clubs.nights.writes import edit_night, plan_night
from common.forms import cleaned, refusals_shown_on
from common.http import form_page, posted, public_url, render_form
from common.limits import COSTLY_PAGES
from common.paging import paginate
from movies.catalogue.forms import SearchForm
from movies.catalogue.search import search_films
from recommend.cards import with_cards
from recommend.group_picks import picks_for


@require_safe
def night_list(request: MemberRequest) -> HttpResponse:
    places = places_of(request.user).select_related("night__film").order_by("-invited_at", "-pk")
    return render(request, "clubs/nights/list.html", {"page": paginate(request, places)})


@form_page
def plan(request: MemberRequest) -> HttpResponse:
    form = NewNightForm(request.user, [], posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            return redirect(plan_night(request.user, **form.details()))
    return render_form(request, "clubs/nights/form.html", form)


@form_page
def edit(request: MemberRequest, token: str) -> HttpResponse:
    night = hosted_night_or_404(request.user, token)
    present = [guest.member for guest in guests_of(request.user, night)]
    form = NightForm(request.user, present, posted(request), initial=model_to_dict(night))
    if form.is_valid():
        with refusals_shown_on(form):
            edit_night(night, **form.details())
            return redirect(night)
    return render_form(request, "clubs/nights/form.html", form, night=night, present=present)


@require_safe
def night_page(request: MemberRequest, token: str) -> HttpResponse:
    night = night_or_404(request.user, token)
    guests = guests_of(request.user, night)
    coming = [guest for guest in guests if guest.state == Guest.State.COMING]
    members = [guest.member for guest in coming]
    context: dict[str, Any] = {"night": night, "coming": members}
    if request.user not in members:
        context["is_invited"] = any(guest.member == request.user for guest in guests)
        return render(request, "clubs/nights/invitation.html", context)

    votes = voters(coming)
    context |= {
        "invited": [guest.member for guest in guests if guest.state == Guest.State.INVITED],
        "is_host": night.host == request.user,
        "address": public_url(request, night.get_absolute_url()),
        "votes": list(votes.items()),
        "own_votes": {film for film, names in votes.items() if request.user in names},
    }
    if night.film is None:
        COSTLY_PAGES.enforce(request)
        picks = picks_for(members, allows_rewatches=night.allows_rewatches)
        context["picks"] = with_cards(request.user, picks)
        context["query"] = cleaned(SearchForm(request.GET))["q"]
        context["found"] = search_films(context["query"], limit=6)
    return render(request, "clubs/nights/night.html", context)


def night_or_404(viewer: Member, token: str) -> Night:
    nights = Night.objects.visible_to(viewer).select_related("host", "film")
    return get_object_or_404(nights, token=token)


def hosted_night_or_404(viewer: Member, token: str) -> Night:
    return get_object_or_404(viewer.hosted_nights, token=token)
