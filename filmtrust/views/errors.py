"""Error pages. Each hands back whatever the member had typed, so that none of it is lost."""

from django.core.exceptions import SuspiciousOperation, ValidationError
from django.http import HttpRequest, HttpResponse, UnreadablePostError
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.limits import LimitReachedError

GONE = gettext_lazy("That is no longer there. It may already have been deleted.")
PROSE_FIELDS = ("text", "bio", "description", "note", "reason")


def typed_text(request: HttpRequest) -> str:
    try:
        return "\n\n".join(filter(None, map(request.POST.get, PROSE_FIELDS)))
    except (SuspiciousOperation, MultiPartParserError, UnreadablePostError):
        return ""  # The body is the very thing that was refused.


def refused(request: HttpRequest, error: ValidationError) -> HttpResponse:
    return _page(request, 400, _("That didn’t work"), " ".join(error.messages))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("The request was malformed, too large, or meant for another address.")
    return _page(request, 400, _("We couldn’t read that"), advice, personal=False)


def signed_out(request: HttpRequest) -> HttpResponse:
    return _page(request, 403, _("You’re signed out"), _("Sign in, then send it again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return _page(request, 403, _("Not allowed"), _("Your account can’t do that."))


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = _("Go back, reload the page and send it again. Cookies must be on for this site.")
    return _page(request, 403, _("That form has expired"), advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = _("There is nothing at this address. It may have been deleted, or be private.")
    heading = _("Left on the cutting-room floor")
    return _page(request, 404, heading, str(GONE) if request.method == "POST" else advice)


def too_many_requests(request: HttpRequest, error: LimitReachedError) -> HttpResponse:
    response = _page(request, 429, _("Time for an intermission"), error.messages[0])
    response["Retry-After"] = error.limit.seconds
    return response


def server_error(request: HttpRequest) -> HttpResponse:
    advice = _("Something went wrong on our side. Try again in a moment.")
    return _page(request, 500, _("The projector jammed"), advice, personal=False)


def _page(
    request: HttpRequest, status: int, heading: str, advice: str, *, personal: bool = True
) -> HttpResponse:
    """An impersonal page needs neither the database nor a valid Host header."""
    context = {"status": status, "heading": heading, "advice": advice, "typed": typed_text(request)}
    content = render_to_string("error.html", context, request if personal else None)
    return HttpResponse(content, status=status)
