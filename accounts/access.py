"""Who may open a view."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec

from django.http import Http404, HttpRequest, HttpResponse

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


def _only_if(is_allowed: Callable[[Member], bool], view: MemberView[P]) -> MemberView[P]:
    @wraps(view)
    def guarded(request: MemberRequest, /, *args: P.args, **kwargs: P.kwargs) -> HttpResponse:
        if not is_allowed(request.user):
            raise Http404
        return view(request, *args, **kwargs)

    return guarded
