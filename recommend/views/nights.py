"""Movie night's pages."""

from typing import Any

from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from accounts.common.forms import cleaned, refusals_shown_on
from accounts.common.http import MemberRequest, form_page, posted, public_url, render_form
from accounts.common.limits import COSTLY_PAGES, POSTS
from accounts.common.paging import paginate
from accounts.models import Member
from movies.catalogue.forms import SearchForm
from movies.catalogue.search import search_films
from recommend.models import Guest, Night
from recommend.nights.forms import NightForm
from recommend.nights.guests import guests_of, places_of, voters
from recommend.nights.picks import picks_for
from recommend.nights.writes import edit_night, plan_night


@require_safe
def night_list(request: MemberRequest) -> HttpResponse:
    places = places_of(request.user).select_related("night__film").order_by("-invited_at", "-pk")
    return render(request, "recommend/nights/list.html", {"page": paginate(request, places)})


@form_page
def plan(request: MemberRequest) -> HttpResponse:
    form = NightForm(request.user, [], posted(request))
    if form.is_valid():
        POSTS.enforce(request)
        with refusals_shown_on(form):
            return redirect(plan_night(request.user, **form.details()))
    return render_form(request, "recommend/nights/form.html", form)


@form_page
def edit(request: MemberRequest, token: str) -> HttpResponse:
    night = hosted_night_or_404(request.user, token)
    present = [guest.member for guest in guests_of(request.user, night)]
    form = NightForm(request.user, present, posted(request), initial=model_to_dict(night))
    if form.is_valid():
        POSTS.enforce(request)
        with refusals_shown_on(form):
            edit_night(night, **form.details())
            return redirect(night)
    return render_form(request, "recommend/nights/form.html", form, night=night, present=present)


@require_safe
def night_page(request: MemberRequest, token: str) -> HttpResponse:
    night = night_or_404(request.user, token)
    guests = guests_of(request.user, night)
    coming = [guest for guest in guests if guest.state == Guest.State.COMING]
    members = [guest.member for guest in coming]
    context: dict[str, Any] = {"night": night, "coming": members}
    if request.user not in members:
        context["is_invited"] = any(guest.member == request.user for guest in guests)
        return render(request, "recommend/nights/invitation.html", context)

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
        context["picks"] = picks_for(members, allows_rewatches=night.allows_rewatches)
        context["query"] = cleaned(SearchForm(request.GET))["q"]
        context["found"] = search_films(context["query"], limit=6)
    return render(request, "recommend/nights/night.html", context)


def night_or_404(viewer: Member, token: str) -> Night:
    nights = Night.objects.visible_to(viewer).select_related("host", "film")
    return get_object_or_404(nights, token=token)


def hosted_night_or_404(viewer: Member, token: str) -> Night:
    return get_object_or_404(viewer.hosted_nights, token=token)
