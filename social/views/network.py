from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.access import MemberRequest
from common.limits import COSTLY_PAGES
from social.picture.choosing import MOST_ON_SITE, around, best_connected
from social.picture.drawing import draw
from social.visibility import member_or_404


@require_safe
def whole_site(request: MemberRequest) -> HttpResponse:
    COSTLY_PAGES.enforce(request)
    chosen = best_connected(request.user)
    context = {"picture": draw(chosen, request.user), "is_part": len(chosen) == MOST_ON_SITE}
    return render(request, "social/network.html", context)


@require_safe
def around_member(request: MemberRequest, name: str) -> HttpResponse:
    COSTLY_PAGES.enforce(request)
    member = member_or_404(request.user, name)
    context = {"member": member, "picture": draw(around(request.user, member), member)}
    return render(request, "social/member_network.html", context)
