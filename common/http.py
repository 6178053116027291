"""Small helpers for views."""

from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.exceptions import NON_FIELD_ERRORS
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect, QueryDict
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_http_methods

from common.limits import RATE_LIMITED

Handler = Callable[[HttpRequest], HttpResponseBase]  # What a middleware takes and gives.

form_page = require_http_methods(["GET", "HEAD", "POST"])


def posted(request: HttpRequest) -> QueryDict | None:
    """What to bind a form to. Unlike `request.POST or None`, it counts an empty POST as one."""
    return request.POST if request.method == "POST" else None


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def region_asked(request: HttpRequest) -> str:
    """The id of the part of the page that an in-place action will update, or "" for a page load."""
    return request.headers.get("X-Region", "")


def public_url(request: HttpRequest, path: str) -> str:
    return settings.SITE_URL + path if settings.SITE_URL else request.build_absolute_uri(path)


def go_back(request: HttpRequest, default: str) -> HttpResponse:
    """Redirects to the page named by the form's `next` field, if it is one of ours."""
    return HttpResponseRedirect(_if_ours(request.POST.get("next", "")) or default)


def sending_page(request: HttpRequest) -> str:
    """The address of the page that a POST came from, or "" if that is unknown or not ours."""
    origin = request.build_absolute_uri("/")
    referer = request.headers.get("Referer", "")
    referring_page = referer[len(origin) - 1 :] if referer.startswith(origin) else ""
    return _if_ours(request.POST.get("next", "")) or _if_ours(referring_page)


def _if_ours(address: str) -> str:
    is_ours = address.startswith("/") and url_has_allowed_host_and_scheme(address, None)
    return address if is_ours else ""


def render_form(
    request: HttpRequest, template: str, form: BaseForm, **context: Any
) -> HttpResponse:
    status = 429 if form.has_error(NON_FIELD_ERRORS, RATE_LIMITED) else 400 if form.errors else 200
    return render(request, template, {"form": form, **context}, status=status)
