"""The buttons beside each member under Administration."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.access import MemberRequest, administrators_only, moderators_only
from accounts.forms import RoleForm
from accounts.mail import mail_link
from accounts.models import Member
from common.forms import cleaned
from common.http import go_back, public_url
from filmtrust.moderation.members import (
    change_role,
    make_reset_link,
    restore_member,
    suspend_member,
)


@moderators_only
@require_POST
def suspend(request: MemberRequest, name: str) -> HttpResponse:
    member = _member(name)
    suspend_member(request.user, member)
    return _done(
        request,
        _("%(member)s is suspended. You can restore them under Members.") % {"member": member},
    )


@moderators_only
@require_POST
def restore(request: MemberRequest, name: str) -> HttpResponse:
    member = _member(name)
    restore_member(request.user, member)
    return _done(request, _("%(member)s is restored.") % {"member": member})


@administrators_only
@require_POST
def role(request: MemberRequest, name: str) -> HttpResponse:
    member, chosen = _member(name), cleaned(RoleForm(request.POST))["role"]
    change_role(request.user, member, chosen)
    message = {
        Member.Role.MEMBER: _("%(member)s’s role is now member."),
        Member.Role.MODERATOR: _("%(member)s’s role is now moderator."),
        Member.Role.ADMINISTRATOR: _("%(member)s’s role is now administrator."),
    }[chosen]
    response = _done(request, message % {"member": member})
    return redirect("home") if member == request.user and chosen == Member.Role.MEMBER else response


@administrators_only
@never_cache
@require_POST
def reset_link(request: MemberRequest, name: str) -> HttpResponse:
    """The administrator sees the link only if there is no safe address to mail it to."""
    member = _member(name)
    path = make_reset_link(request.user, member)
    if settings.SENDS_MAIL and member.email_state == Member.EmailState.VERIFIED:
        mail_link(request, member, "reset_link", path)
        return _done(request, _("A reset link has been mailed to %(member)s.") % {"member": member})
    context = {"member": member, "link": public_url(request, path)}
    return render(request, "accounts/admin_reset_link.html", context)


def _member(name: str) -> Member:
    return get_object_or_404(Member, username=name, is_deleted=False)


def _done(request: MemberRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    return go_back(request, reverse("admin-members"))
