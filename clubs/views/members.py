"""Who belongs to a club, and whose turn it is."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest
from clubs import membership, rota
from clubs.agenda import MOST_NIGHTS, nights_of
from clubs.forms import PeopleForm, SwapForm
from clubs.models import Club
from clubs.views.clubs import frame
from clubs.views.lookups import club_or_404, organised_club_or_404
from common.forms import cleaned, new_form_key, refusals_shown_on
from common.http import form_page, go_back, posted, public_url, render_form
from social.visibility import member_or_404


@form_page
def members(request: MemberRequest, club_id: int) -> HttpResponse:
    viewer = request.user
    club = club_or_404(viewer, club_id)
    everyone = list(rota.memberships_of(viewer, club))
    form = PeopleForm(viewer, posted(request), present=[each.member for each in everyone])
    if form.is_valid():
        with refusals_shown_on(form):
            membership.add_members(viewer, club, form.chosen())
            return redirect("club-members", club.pk)
    return render_form(
        request,
        "clubs/members.html",
        form,
        turns=[each for each in everyone if each.in_rota],
        sitting_out=[each for each in everyone if not each.in_rota],
        picks=list(nights_of(viewer).filter(club=club).going_ahead().upcoming()[:MOST_NIGHTS]),
        key=new_form_key(),
        address=public_url(request, reverse("club-join", args=[club.token])),
        **frame(viewer, club),
    )


@login_not_required
@form_page
def join(request: HttpRequest, token: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "clubs/sign_in.html")
    club = get_object_or_404(membership.joinable_by(request.user), token=token)
    if request.method == "POST":
        membership.join_club(request.user, club)
    if club.memberships.filter(member=request.user).exists():
        return redirect(club)
    return render(request, "clubs/join.html", {"club": club})


@require_POST
def leave(request: MemberRequest, club_id: int) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    membership.leave_club(request.user, club)
    messages.success(request, _("You have left %(club)s.") % {"club": club})
    return redirect("nights")


@require_POST
def renew_link(request: MemberRequest, club_id: int) -> HttpResponse:
    club = organised_club_or_404(request.user, club_id)
    membership.renew_link(request.user, club)
    messages.success(request, _("The club has a new link. The old one no longer works."))
    return _back(request, club)


@require_POST
def remove(request: MemberRequest, club_id: int, name: str) -> HttpResponse:
    club = organised_club_or_404(request.user, club_id)
    membership.remove_member(request.user, club, member_or_404(request.user, name))
    return _back(request, club)


@require_POST
def set_organiser(
    request: MemberRequest, club_id: int, name: str, *, is_organiser: bool
) -> HttpResponse:
    club = organised_club_or_404(request.user, club_id)
    member = member_or_404(request.user, name)
    membership.set_organiser(request.user, club, member, is_organiser=is_organiser)
    return _back(request, club)


@require_POST
def set_in_rota(request: MemberRequest, club_id: int, name: str, *, in_rota: bool) -> HttpResponse:
    club = club_or_404(request.user, club_id)
    rota.set_in_rota(request.user, club, member_or_404(request.user, name), in_rota=in_rota)
    return _back(request, club)


@require_POST
def swap(request: MemberRequest, club_id: int, name: str) -> HttpResponse:
    viewer = request.user
    club, sent = club_or_404(viewer, club_id), cleaned(SwapForm(request.POST))
    one, other = member_or_404(viewer, name), member_or_404(viewer, sent["other"])
    rota.swap_turns(viewer, club, one, other, key=sent["key"])
    messages.success(
        request, _("%(one)s and %(other)s have swapped turns.") % {"one": one, "other": other}
    )
    return _back(request, club)


def _back(request: MemberRequest, club: Club) -> HttpResponse:
    return go_back(request, reverse("club-members", args=[club.pk]))
