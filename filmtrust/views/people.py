"""Finding people and listing them as friends, with advice on whose taste is close."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from accounts.models import Member, all_but_names
from accounts.search import search_members
from common.forms import refusals_shown_on
from common.http import form_page, go_back, posted, render_form
from common.paging import paginate
from recommend.people.agreement import agreement_with, with_agreement
from recommend.people.suggestions import suggestions
from social.forms import TrustForm
from social.friendships import NOT_YOURSELF, set_trust
from social.ties import tie_with, ties
from social.visibility import member_or_404, visible_members


@require_safe
def members(request: MemberRequest) -> HttpResponse:
    context = _finder(request, visible_members(request.user))
    return render(request, "filmtrust/people/members.html", context)


@require_safe
def welcome(request: MemberRequest) -> HttpResponse:
    others = visible_members(request.user).exclude(pk=request.user.pk)
    not_yet_listed = others.exclude(listings__member=request.user)
    inviter = not_yet_listed.filter(pk__in=[request.user.invited_by_id]).first()
    context = _finder(request, others) | {
        "tie": inviter and tie_with(request.user, inviter),
        "form": TrustForm(),
        "has_friends": others.filter(listings__member=request.user).exists(),
    }
    return render(request, "filmtrust/people/welcome.html", context)


def _finder(request: MemberRequest, people: QuerySet[Member]) -> dict[str, Any]:
    page = search_members(request, people.defer(*all_but_names()))
    is_first_look = page.number == 1 and not request.GET.get("q")
    return {
        "page": page,
        "rows": ties(request.user, page),
        "suggestions": suggestions(request.user) if is_first_look else [],
    }


@login_not_required
@require_safe
def friends(request: HttpRequest, name: str) -> HttpResponse:
    member = member_or_404(request.user, name)
    listed_by = request.GET.get("show") == "listed-by"
    people = visible_members(request.user)
    if listed_by:
        people = people.filter(friendships__friend=member)
        people = people.order_by("-friendships__created_at", "friendships__member")
    else:
        people = people.filter(listings__member=member).order_by("username")
    page = paginate(request, people)
    is_own_list = request.user == member and not listed_by
    rows = with_agreement(member, page) if is_own_list else ties(request.user, page)
    context = {"member": member, "page": page, "rows": rows, "listed_by": listed_by}
    return render(request, "filmtrust/people/friends.html", context)


@form_page
def trust(request: MemberRequest, name: str) -> HttpResponse:
    friend = member_or_404(request.user, name)
    if friend == request.user:
        raise ValidationError(NOT_YOURSELF, code="own_account")
    tie = tie_with(request.user, friend)
    form = TrustForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            set_trust(request.user, friend, form.cleaned_data["trust"])
            done = (
                _("Your trust in %(member)s is saved.")
                if tie.trust
                else _("You now list %(member)s.")
            )
            messages.success(request, done % {"member": friend})
            return go_back(request, friend.get_absolute_url())
    back = request.POST.get("next") or request.GET.get("next", "")
    context = {"tie": tie, "back": back, "agreement": agreement_with(request.user, friend)}
    return render_form(request, "filmtrust/people/trust.html", form, **context)
