"""A night's one-click writes."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from clubs.models import Night
from clubs.nights import answers, planning, scoring, voting
from clubs.nights.forms import AnswerForm, ScoreForm
from clubs.views.lookups import night_or_404, own_night_or_404, run_night_or_404
from common.forms import cleaned
from common.http import go_back
from movies.models import Film
from social.visibility import member_or_404


@require_POST
def answer(request: MemberRequest, token: str) -> HttpResponse:
    night = night_or_404(request.user, token)
    answers.answer(request.user, night, cleaned(AnswerForm(request.POST))["answer"])
    return _back(request, night)


@require_POST
def score(request: MemberRequest, token: str) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    scoring.score_night(request.user, night, cleaned(ScoreForm(request.POST))["stars"])
    return _back(request, night)


@require_POST
def share_score(request: MemberRequest, token: str) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    scoring.share_score(request.user, night)
    return _back(request, night)


@require_POST
def vote(request: MemberRequest, token: str, film_id: int) -> HttpResponse:
    night = night_or_404(request.user, token)
    voting.vote(request.user, night, _film_or_404(request, film_id))
    return _back(request, night)


@require_POST
def withdraw_vote(request: MemberRequest, token: str, film_id: int) -> HttpResponse:
    night = night_or_404(request.user, token)
    voting.withdraw_vote(request.user, night, _film_or_404(request, film_id))
    return _back(request, night)


@require_POST
def settle(request: MemberRequest, token: str, film_id: int) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    voting.settle(request.user, night, _film_or_404(request, film_id))
    return redirect(night)


@require_POST
def open_vote(request: MemberRequest, token: str) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    voting.open_vote(request.user, night)
    return redirect(night)


@require_POST
def unsettle(request: MemberRequest, token: str) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    voting.unsettle(request.user, night)
    return redirect(night)


@require_POST
def vote_for_date(
    request: MemberRequest, token: str, option_id: int, *, can_come: bool
) -> HttpResponse:
    night = night_or_404(request.user, token)
    voting.vote_for_date(request.user, night, option_id, can_come=can_come)
    return _back(request, night)


@require_POST
def choose_date(request: MemberRequest, token: str, option_id: int) -> HttpResponse:
    night = run_night_or_404(request.user, token)
    planning.choose_date(request.user, night, option_id)
    return _back(request, night)


@require_POST
def remove_guest(request: MemberRequest, token: str, name: str) -> HttpResponse:
    night = run_night_or_404(request.user, token)
    answers.remove_guest(request.user, night, member_or_404(request.user, name))
    return _back(request, night)


@require_POST
def take_over(request: MemberRequest, token: str) -> HttpResponse:
    night = own_night_or_404(request.user, token)
    planning.take_over(request.user, night)
    return redirect(night)


@require_POST
def call_off(request: MemberRequest, token: str) -> HttpResponse:
    night = run_night_or_404(request.user, token)
    planning.call_off(request.user, night)
    return redirect(night)


@require_POST
def put_back_on(request: MemberRequest, token: str) -> HttpResponse:
    night = run_night_or_404(request.user, token)
    planning.put_back_on(request.user, night)
    return redirect(night)


@require_POST
def delete(request: MemberRequest, token: str) -> HttpResponse:
    night = run_night_or_404(request.user, token)
    planning.delete_night(request.user, night)
    messages.success(request, _("%(night)s is deleted.") % {"night": night})
    return redirect("nights")


def _film_or_404(request: MemberRequest, film_id: int) -> Film:
    return get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)


def _back(request: MemberRequest, night: Night) -> HttpResponse:
    return go_back(request, night.get_absolute_url())
