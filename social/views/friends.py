"""Listing a friend, and the lists that result."""

from django.contrib import messages
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_POST, require_safe

from accounts.common.forms import refusals_shown_on
from accounts.common.http import MemberRequest, form_page, go_back, posted, render_form
from accounts.common.paging import paginate
from social.forms import TrustForm
from social.friendships import NOT_YOURSELF, remove_friend, set_trust
from social.ties import tie_with
from social.visibility import member_or_404, visible_members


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
    context = {"member": member, "page": paginate(request, people), "listed_by": listed_by}
    return render(request, "social/friends.html", context)


@form_page
def trust(request: MemberRequest, name: str) -> HttpResponse:
    friend = member_or_404(request.user, name)
    if friend == request.user:
        raise ValidationError(NOT_YOURSELF)
    tie = tie_with(request.user, friend)
    form = TrustForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            set_trust(request.user, friend, form.cleaned_data["trust"])
            done = f"Your trust in {friend} is saved." if tie.trust else f"You now list {friend}."
            messages.success(request, done)
            return go_back(request, friend.get_absolute_url())
    back = request.POST.get("next") or request.GET.get("next", "")
    return render_form(request, "social/trust.html", form, tie=tie, back=back)


@require_POST
def remove(request: MemberRequest, name: str) -> HttpResponse:
    friend = member_or_404(request.user, name)
    remove_friend(request.user, friend)
    messages.success(request, f"You no longer list {friend}.")
    return go_back(request, friend.get_absolute_url())
