"""Starting a club, its front page and its settings."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from accounts.models import Member
from clubs.agenda import MOST_NIGHTS, nights_of, waiting_for
from clubs.forms import ClubSettingsForm, NewClubForm
from clubs.membership import delete_club, rename_club, start_club
from clubs.models import Club
from clubs.permissions import is_organiser
from clubs.rota import memberships_of
from clubs.site_club import set_site_club
from clubs.views.lookups import club_or_404, organised_club_or_404
from common.forms import refusals_shown_on
from common.http import form_page, posted, render_form
from common.paging import paginate

TURNS_SHOWN = 5


def frame(viewer: Member, club: Club) -> dict[str, Any]:
    """The context of `clubs/base.html`."""
    return {"club": club, "is_organiser": is_organiser(viewer, club.pk)}


@form_page
def start(request: MemberRequest) -> HttpResponse:
    form = NewClubForm(request.user, posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            name, key = form.cleaned_data["name"], form.cleaned_data["key"]
            return redirect(start_club(request.user, name, members=form.chosen(), key=key))
    return render_form(request, "clubs/new.html", form)


@require_safe
def club_page(request: MemberRequest, club_id: int) -> HttpResponse:
    viewer = request.user
    club = club_or_404(viewer, club_id)
    nights = nights_of(viewer).filter(club=club)
    context = {
        "todos": [todo for todo in waiting_for(viewer) if todo.club_id == club.pk],
        "upcoming": list(nights.upcoming()[:MOST_NIGHTS]),
        "page": paginate(request, nights.past(), 6),
        "turns": list(memberships_of(viewer, club).filter(in_rota=True)[:TURNS_SHOWN]),
    }
    return render(request, "clubs/club.html", context | frame(viewer, club))


@form_page
def settings(request: MemberRequest, club_id: int) -> HttpResponse:
    viewer = request.user
    club = organised_club_or_404(viewer, club_id)
    form = ClubSettingsForm(viewer, posted(request), initial=vars(club).copy())
    if form.is_valid():
        with refusals_shown_on(form), transaction.atomic():
            if "is_site_club" in form.changed_data:
                set_site_club(viewer, club, is_site_club=form.cleaned_data["is_site_club"])
            rename_club(viewer, club, form.cleaned_data["name"])
            return redirect(club)
    return render_form(request, "clubs/settings.html", form, **frame(viewer, club))


@require_POST
def delete(request: MemberRequest, club_id: int) -> HttpResponse:
    club = organised_club_or_404(request.user, club_id)
    delete_club(request.user, club)
    messages.success(request, _("%(club)s is deleted.") % {"club": club})
    return redirect("nights")
