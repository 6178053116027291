"""Who may open a view."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.conf import settings
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member

P = ParamSpec("P")


class MemberRequest(HttpRequest):
    """The request of any view that is not marked `login_not_required`."""

    user: Member


MemberView = Callable[Concatenate[MemberRequest, P], HttpResponse]


def moderators_only(view: MemberView[P]) -> MemberView[P]:
    return _only_if(lambda member: member.can_moderate, view)


def administrators_only(view: MemberView[P]) -> MemberView[P]:
    return _only_if(lambda member: member.is_administrator, view)


def needs_password(view: MemberView[P]) -> MemberView[P]:
    """For a page that asks for the password, which those who joined by single sign-on lack."""

    @wraps(view)
    def guarded(request: MemberRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if settings.SIGN_ON and not request.user.has_usable_password():
            messages.info(request, _("That page asks for a password, so set one first."))
            return redirect(reverse("account_set_password", query={"next": request.path}))
        return view(request, *args, **kwargs)

    return guarded


def _only_if(is_allowed: Callable[[Member], bool], view: MemberView[P]) -> MemberView[P]:
    @wraps(view)
    def guarded(request: MemberRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not is_allowed(request.user):
            raise Http404
        return view(request, *args, **kwargs)

    return guarded
