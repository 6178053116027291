"""Makes two taps on an account form equal one.

These forms spend something: a name, a link, a code or the session itself. A browser drops the
first tap's response when the second is sent, so the second gets that response, cookies and all.
"""

from collections.abc import Callable

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest, UnreadablePostError
from django.utils.crypto import salted_hmac

from common.locks import site_lock

ACCOUNT_FORMS = ("/accounts/", "/join/", "/setup/", "/settings/delete/")
REPLAY_SECONDS = 30


class DoubleSubmitMiddleware:
    """Comes before sessions and the CSRF check, since signing in renews both."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        browser = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if not (browser and request.method == "POST" and request.path.startswith(ACCOUNT_FORMS)):
            return self.get_response(request)
        try:
            if "csrfmiddlewaretoken" not in request.POST:
                return self.get_response(request)
        except UnreadablePostError:
            return HttpResponseBadRequest()
        # The token differs each time a form is shown, so only a true repeat has the same digest.
        form = _digest(repr((request.get_full_path(), sorted(request.POST.lists()))))
        # Forms share 256 locks, because each lock's file stays in the data folder.
        with site_lock(f"form-{form[:2]}"):
            return self._respond_once(request, browser, form)

    def _respond_once(self, request: HttpRequest, browser: str, form: str) -> HttpResponse:
        last: tuple[str, HttpResponse] | None = cache.get(_cache_key(browser))
        if last and last[0] == form:
            return last[1]
        response = self.get_response(request)
        if response.status_code == 302:
            # The second tap carries the renewed cookie if the first response did arrive.
            renewed = response.cookies.get(settings.CSRF_COOKIE_NAME)
            for cookie in {browser, renewed.value if renewed else browser}:
                cache.set(_cache_key(cookie), (form, response), REPLAY_SECONDS)
        return response


def _cache_key(csrf_cookie: str) -> str:
    return f"last-form:{_digest(csrf_cookie)}"


def _digest(text: str) -> str:
    return salted_hmac(__name__, text, algorithm="sha256").hexdigest()
