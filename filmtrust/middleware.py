"""What holds for every request."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib import auth, messages
from django.contrib.auth.middleware import AuthenticationMiddleware, LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import redirect
from django.urls import is_valid_path
from django.utils import timezone, translation
from django.utils.cache import patch_vary_headers
from django.utils.deprecation import MiddlewareMixin
from django.utils.encoding import escape_uri_path
from django_htmx.http import HttpResponseClientRedirect

from accounts.languages import language_for_page
from common.http import Handler, is_htmx, region_asked, sending_page
from common.limits import WRITES, LimitReachedError
from common.paging import PastLastPage
from common.races import deleted_meanwhile, was_deleted_meanwhile
from connect.api import URLCONF
from connect.api.gateway import answer_call, is_api_call
from filmtrust.moderation.middleware import redirect_to_kept_film
from filmtrust.views import errors


def api_middleware(get_response: Handler) -> Handler:
    """Answers the API's calls, which need none of the middleware that follows."""

    def respond(request: HttpRequest) -> HttpResponseBase:
        if not is_api_call(request):
            return get_response(request)
        response = answer_call(request)
        if response.status_code == 404:
            return redirect_to_kept_film(request, URLCONF, preserve_request=True) or response
        return response

    return respond


class MemberMiddleware(AuthenticationMiddleware):
    """Every page needs its reader, and Django's lazy stand-in would slow hundreds of lookups."""

    def process_request(self, request: HttpRequest) -> None:
        request.user = auth.get_user(request)


def language_middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponseBase:
        with translation.override(language_for_page(request), deactivate=True):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return respond


class SignInRequiredMiddleware(LoginRequiredMiddleware):
    """Pages are for members unless their view is marked `login_not_required`."""

    def handle_no_permission(  # type: ignore[override]
        self, request: HttpRequest, view_func: Callable[..., HttpResponseBase]
    ) -> HttpResponseBase:
        if request.method != "POST":
            return redirect_to_login(request.get_full_path())
        if errors.typed_text(request):
            return errors.signed_out(request)
        # A write cannot be replayed after signing in, so return to the page that it came from.
        response = redirect_to_login(sending_page(request) or "/")
        return HttpResponseClientRedirect(response.url) if is_htmx(request) else response


class TimeZoneMiddleware(MiddlewareMixin):
    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated:
            timezone.activate(request.user.time_zone)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Limits writes, and shows a refusal that no form has shown on the page where it happened."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method == "POST" and not WRITES.allows(request):
            return errors.too_many_requests(request, LimitReachedError(WRITES))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if request.method == "POST" and was_deleted_meanwhile(error):
            error = deleted_meanwhile()
        if isinstance(error, PastLastPage) and request.method != "POST":
            return _redirect_to_page(request, error.last_page)
        if isinstance(error, ValidationError | Http404) and (page := _page_to_return_to(request)):
            return _return_with_refusal(request, page, error)
        if isinstance(error, LimitReachedError):
            return errors.too_many_requests(request, error)
        if isinstance(error, ValidationError):
            return errors.refused(request, error)
        return None


def _redirect_to_page(request: HttpRequest, number: int) -> HttpResponse:
    query = request.GET.copy()
    query["page"] = str(number)
    return HttpResponseRedirect(f"{escape_uri_path(request.path)}?{query.urlencode()}")


def _page_to_return_to(request: HttpRequest) -> str:
    """An in-place action shows the refusal itself, and only an error page hands typed text back."""
    if request.method != "POST" or region_asked(request) or errors.typed_text(request):
        return ""
    return sending_page(request)


def _return_with_refusal(
    request: HttpRequest, page: str, error: ValidationError | Http404
) -> HttpResponse:
    if isinstance(error, ValidationError):
        messages.error(request, " ".join(error.messages))
        return HttpResponseRedirect(page)
    messages.info(request, errors.GONE)
    return (
        redirect("home") if _is_about_the_same_thing(request, page) else HttpResponseRedirect(page)
    )


def _is_about_the_same_thing(request: HttpRequest, page: str) -> bool:
    """After a second click on Delete, the page that had the button is gone as well."""
    posted_to, shown = request.resolver_match, is_valid_path(urlsplit(page).path)
    return bool(posted_to and shown and posted_to.kwargs.items() <= shown.kwargs.items())
