"""Movie night's one-click writes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from clubs.nights import writes
from clubs.views.nights import hosted_night_or_404, night_or_404
from common.http import go_back
from movies.models import Film
from social.visibility import member_or_404


@require_POST
def accept(request: MemberRequest, token: str) -> HttpResponse:
    night = night_or_404(request.user, token)
    writes.accept(request.user, night)
    return redirect(night)


@require_POST
def leave(request: MemberRequest, token: str) -> HttpResponse:
    night = night_or_404(request.user, token)
    writes.leave(request.user, night)
    messages.success(request, f"You’re not coming to {night}.")
    return redirect("nights")


@require_POST
def vote(request: MemberRequest, token: str, film_id: int) -> HttpResponse:
    night = night_or_404(request.user, token)
    writes.vote(request.user, night, get_object_or_404(Film, pk=film_id))
    return go_back(request, night.get_absolute_url())


@require_POST
def withdraw_vote(request: MemberRequest, token: str, film_id: int) -> HttpResponse:
    night = night_or_404(request.user, token)
    writes.withdraw_vote(request.user, night, get_object_or_404(Film, pk=film_id))
    return go_back(request, night.get_absolute_url())


@require_POST
def settle(request: MemberRequest, token: str, film_id: int) -> HttpResponse:
    night = hosted_night_or_404(request.user, token)
    writes.settle(night, get_object_or_404(Film, pk=film_id))
    return redirect(night)


@require_POST
def reopen(request: MemberRequest, token: str) -> HttpResponse:
    night = hosted_night_or_404(request.user, token)
    writes.settle(night, None)
    return redirect(night)


@require_POST
def remove_guest(request: MemberRequest, token: str, name: str) -> HttpResponse:
    night = hosted_night_or_404(request.user, token)
    writes.remove_guest(night, member_or_404(request.user, name))
    return go_back(request, night.get_absolute_url())


@require_POST
def call_off(request: MemberRequest, token: str) -> HttpResponse:
    night = hosted_night_or_404(request.user, token)
    writes.call_off(night)
    messages.success(request, f"{night} is called off.")
    return redirect("nights")
