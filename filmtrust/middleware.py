"""What holds for every request."""

from collections.abc import Callable
from urllib.parse import urlsplit

from django.contrib.auth.middleware import LoginRequiredMiddleware
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect

from common.http import is_htmx
from common.limits import WRITES, LimitReachedError
from filmtrust.views import errors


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
        response = redirect_to_login(urlsplit(request.headers.get("Referer", "/")).path)
        return HttpResponseClientRedirect(response.url) if is_htmx(request) else response


class MemberMiddleware(MiddlewareMixin):
    """Gives a signed-in member their time zone, and keeps their pages out of shared caches."""

    def process_request(self, request: HttpRequest) -> None:
        if request.user.is_authenticated:
            timezone.activate(request.user.time_zone)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        timezone.deactivate()
        if request.user.is_authenticated:
            patch_cache_control(response, private=True, no_cache=True)
        return response


class RefusalMiddleware(MiddlewareMixin):
    """Limits writes, and turns a refusal that no form has shown into a page that explains it."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        if request.method == "POST" and not WRITES.allows(request):
            return errors.too_many_requests(request, LimitReachedError(WRITES))
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, LimitReachedError):
            return errors.too_many_requests(request, error)
        if isinstance(error, ValidationError):
            return errors.refused(request, error)
        return None
