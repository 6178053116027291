from django.contrib import messages
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from accounts.access import MemberRequest
from accounts.models import Member
from common.http import form_page
from common.paging import paginate
from social.friendships import NO_BLOCKING_YOURSELF, block, unblock
from social.visibility import member_or_404


@require_safe
def blocks(request: MemberRequest) -> HttpResponse:
    page = paginate(request, _blocked_by(request.user).order_by("username"))
    return render(request, "social/blocks.html", {"page": page})


@form_page
def block_member(request: MemberRequest, name: str) -> HttpResponse:
    if _blocked_by(request.user).filter(username=name).exists():
        return redirect("blocks")
    other = member_or_404(request.user, name)
    if other == request.user:
        raise ValidationError(NO_BLOCKING_YOURSELF, code="own_account")
    if request.method != "POST":
        return render(request, "social/block.html", {"member": other})
    block(request.user, other)
    messages.success(request, _("You have blocked %(name)s.") % {"name": other})
    return redirect("blocks")


@require_POST
def unblock_member(request: MemberRequest, name: str) -> HttpResponse:
    if other := _blocked_by(request.user).filter(username=name).first():
        unblock(request.user, other)
        messages.success(request, _("You have unblocked %(name)s.") % {"name": other})
    return redirect("blocks")


def _blocked_by(member: Member) -> QuerySet[Member]:
    return Member.objects.filter(pk__in=member.blocks.values("blocked"), is_active=True)
