"""Finding people."""

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.common.http import MemberRequest
from accounts.search import search_members
from social.forms import TrustForm
from social.visibility import visible_members


@require_safe
def members(request: MemberRequest) -> HttpResponse:
    page = search_members(request, visible_members(request.user))
    return render(request, "social/members.html", {"page": page})


@require_safe
def welcome(request: MemberRequest) -> HttpResponse:
    others = visible_members(request.user).exclude(pk=request.user.pk)
    not_yet_listed = others.exclude(listings__member=request.user)
    context = {
        "page": search_members(request, others),
        "inviter": not_yet_listed.filter(pk__in=[request.user.invited_by_id]).first(),
        "form": TrustForm(),
        "has_friends": others.filter(listings__member=request.user).exists(),
    }
    return render(request, "social/welcome.html", context)
