"""The list of a member's nights, and a night's page."""

from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.agenda import MOST_NIGHTS, nights_of, waiting_for
from clubs.models import Club, Guest, Night
from clubs.nights.forms import MessageForm
from clubs.nights.guests import date_voters, guests_of, if_visible, voters
from clubs.nights.suggestions import suggestions
from clubs.permissions import runs, takes_part
from clubs.record.scores import own_viewings
from clubs.record.table import rows_for
from clubs.views.discussion import latest_messages
from clubs.views.lookups import night_or_404
from common.forms import cleaned
from common.http import public_url
from common.limits import COSTLY_PAGES
from common.paging import paginate
from movies.catalogue.forms import SearchForm
from movies.catalogue.search import search_films


@require_safe
def night_list(request: MemberRequest) -> HttpResponse:
    nights = nights_of(request.user)
    context = {
        "clubs": list(Club.objects.visible_to(request.user).order_by("name", "pk")),
        "todos": waiting_for(request.user),
        "upcoming": list(nights.upcoming()[:MOST_NIGHTS]),
        "page": paginate(request, nights.past(), 12),
    }
    return render(request, "clubs/nights/list.html", context)


@login_not_required
@require_safe
def night_page(request: HttpRequest, token: str) -> HttpResponse:
    if not request.user.is_authenticated:
        # A chat's preview reads this. It is the same for every token, real or not.
        return render(request, "clubs/sign_in.html", {"is_night": True})
    viewer = request.user
    night = night_or_404(viewer, token)
    guests = guests_of(viewer, night)
    own_answer = next((guest.state for guest in guests if guest.member == viewer), None)
    is_guest = own_answer is not None or takes_part(viewer, night)
    context: dict[str, Any] = {
        "night": night,
        "picker": if_visible(viewer, night.picker),
        "answers": {
            state: [guest.member for guest in guests if guest.state == state]
            for state in Guest.State.values
        },
        "own_answer": own_answer,
        "is_guest": is_guest,
        "dates": list(date_voters(night, guests).items()),
    }
    if is_guest:
        context |= {
            "in_club": Club.objects.visible_to(viewer).filter(pk=night.club_id or 0).exists(),
            "runs": runs(viewer, night),
            "address": public_url(request, night.get_absolute_url()),
            "form": MessageForm(),
            **latest_messages(viewer, night),
        }
        context["chooses"] = context["runs"] or night.picker_id == viewer.pk
        if night.is_watched:
            context |= _scores(viewer, night, context["answers"]["coming"])
        elif not night.is_called_off:
            context["votes_now"] = night.is_open and night.has_vote and own_answer in Guest.VOTING
            context |= _ballot(viewer, night, guests)
            if night.film is None and (context["votes_now"] or context["chooses"]):
                context |= _films_on_offer(request, viewer, night, context["answers"]["coming"])
    return render(request, "clubs/nights/night.html", context)


def _scores(viewer: Member, night: Night, coming: list[Member]) -> dict[str, Any]:
    row = rows_for(viewer, [night])[0]
    return {
        "row": row,
        "viewing": own_viewings(viewer, [night]).get(night.pk),
        "is_scored": any(isinstance(scorer, Member) for scorer in row.scores),
        "unscored": [member for member in coming if member not in row.scores and member != viewer],
    }


def _ballot(viewer: Member, night: Night, guests: list[Guest]) -> dict[str, Any]:
    votes = voters(guests) if night.has_vote else {}
    own_votes = {film for film, names in votes.items() if viewer in names}
    return {"votes": list(votes.items()), "own_votes": own_votes}


def _films_on_offer(
    request: HttpRequest, viewer: Member, night: Night, coming: list[Member]
) -> dict[str, Any]:
    COSTLY_PAGES.enforce(request)
    query = cleaned(SearchForm(request.GET))["q"]
    found = {"offers_films": True, "query": query, "found": search_films(query, viewer, limit=6)}
    return found | (suggestions(viewer, night, coming, request.GET) if night.is_open else {})
