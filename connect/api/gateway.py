"""What every call passes through: its token, permission to write, and the limit on writes."""

import logging

from django.core.signals import got_request_exception
from django.http import HttpRequest, HttpResponse
from django.urls import resolve

from accounts.access import MemberRequest
from common.limits import WRITES
from connect.api import ROOT, URLCONF, errors
from connect.models import ApiToken

logger = logging.getLogger(__name__)

# These are ordinary pages, in `connect.urls`.
REFERENCE_PATHS = (ROOT, f"{ROOT}docs", f"{ROOT}openapi.json")


class ApiRequest(MemberRequest):
    token: ApiToken


def is_api_call(request: HttpRequest) -> bool:
    return request.path_info.startswith(ROOT) and request.path_info not in REFERENCE_PATHS


def answer_call(request: HttpRequest) -> HttpResponse:
    try:
        response = _answer(request)
    except Exception as error:
        response = errors.refusal(error) or _server_error(request)
    response["Cache-Control"] = "private, no-store"
    response["Content-Length"] = len(response.content)
    return response


def _answer(request: HttpRequest) -> HttpResponse:
    request.get_host()  # Refuses a host that is not the site's.
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    token = ApiToken.find(secret.strip()) if scheme.lower() == "bearer" else None
    if token is None:
        return errors.no_token()
    token.note_use()
    vars(request).update(user=token.member, token=token)
    match = request.resolver_match = resolve(request.path_info.removesuffix("/"), URLCONF)
    if request.method not in ("GET", "HEAD", "OPTIONS"):
        if not token.can_write:
            raise errors.MissingPermissionError("This token can only read.", "read_only")
        WRITES.enforce(token.member)
    response: HttpResponse = match.func(request, **match.kwargs)
    return errors.wrong_method(response["Allow"]) if response.status_code == 405 else response


def _server_error(request: HttpRequest) -> HttpResponse:
    got_request_exception.send(sender=None, request=request)
    logger.exception("Internal Server Error: %s", request.path)
    return errors.failure(500, "server_error", "Something went wrong on our side. Try again.")
