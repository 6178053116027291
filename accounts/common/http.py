"""Small helpers for views."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate, ParamSpec

from django.conf import settings
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from accounts.models import Member

P = ParamSpec("P")


class MemberRequest(HttpRequest):
    """The request of any view that is not marked `login_not_required`."""

    user: Member


MemberView = Callable[Concatenate[MemberRequest, P], HttpResponse]


form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, it counts an empty POST as one."""
    return request.POST if request.method == "POST" else None


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def public_url(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def go_back(request: HttpRequest, default: str) -> HttpResponse:
    """Redirects to the page named by the form's `next` field, if it is one of ours."""
    target = request.POST.get("next", "")
    is_ours = target.startswith("/") and url_has_allowed_host_and_scheme(target, None)
    return HttpResponseRedirect(target if is_ours else default)


def render_form(
    request: HttpRequest, template: str, form: BaseForm, **context: Any
) -> HttpResponse:
    return render(request, template, {"form": form, **context}, status=400 if form.errors else 200)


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
