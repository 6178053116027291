"""The form that plans a night, or changes it."""

from typing import Any

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.models import Club
from clubs.nights.forms import EditNightForm, NewNightForm, initial_for
from clubs.nights.guests import guests_of
from clubs.nights.planning import edit_night, plan_night
from clubs.nights.repeating import like, next_in_club
from clubs.rota import memberships_of
from clubs.views.lookups import club_or_404, own_night_or_404, run_night_or_404
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form

TEMPLATE = "clubs/nights/form.html"


@form_page
def plan(request: MemberRequest) -> HttpResponse:
    clubs = list(Club.objects.visible_to(request.user).order_by("name", "pk"))
    return _plan(request, None, [request.user], {}, clubs=clubs)


@form_page
def plan_for_club(request: MemberRequest, club_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    return _plan(request, club, _members(request.user, club), next_in_club(request.user, club))


@form_page
def plan_again(request: MemberRequest, token: str) -> HttpResponse:
    """Repeats a one-off night, with the same guests."""
    night = own_night_or_404(request.user, token)
    members = [guest.member for guest in guests_of(request.user, night)]
    names = ", ".join(member.username for member in members if member != request.user)
    return _plan(request, None, members, like(night) | {"names": names})


@form_page
def edit(request: MemberRequest, token: str) -> HttpResponse:
    viewer = request.user
    night = run_night_or_404(viewer, token)
    present = [guest.member for guest in guests_of(viewer, night)]
    pickers = _members(viewer, night.club) if night.club else present
    initial = initial_for(night, pickers)
    form = EditNightForm(viewer, posted(request), present=present, pickers=pickers, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            edit_night(viewer, night, form.cleaned_data["title"], **form.details())
            return redirect(night)
    removable = [member for member in present if member.pk not in (viewer.pk, night.host_id)]
    return render_form(request, TEMPLATE, form, night=night, club=night.club, removable=removable)


def _plan(
    request: MemberRequest,
    club: Club | None,
    people: list[Member],
    initial: dict[str, Any],
    **context: Any,
) -> HttpResponse:
    host = request.user
    form = NewNightForm(host, posted(request), present=people, pickers=people, initial=initial)
    if form.is_valid():
        with refusals_shown_on(form):
            title, key = form.cleaned_data["title"], form.cleaned_data["key"]
            return redirect(plan_night(host, title, club=club, key=key, **form.details()))
    return render_form(request, TEMPLATE, form, club=club, **context)


def _members(viewer: Member, club: Club) -> list[Member]:
    return [membership.member for membership in memberships_of(viewer, club)]
