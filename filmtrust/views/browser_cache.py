"""What a browser may keep of a member's pages: nothing that Back could show after Sign out."""

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from common.forms import holds_form_key
from common.http import Handler

# While this cookie is set, base.html asks for `clear`.
SIGNED_OUT_COOKIE = "signed_out"


def private_pages_middleware(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        was_signed_in = request.user.is_authenticated
        response = get_response(request)
        if not request.user.is_authenticated:
            if was_signed_in:
                response.set_cookie(SIGNED_OUT_COOKIE, "1", max_age=60, httponly=True)
        elif holds_form_key(response):
            # Back must find the same key, even without JavaScript, to correct the first entry.
            patch_cache_control(response, private=True, no_cache=True)
        else:
            patch_cache_control(response, private=True, no_store=True)
        return response

    return middleware


@login_not_required
@never_cache
@require_safe
def clear(request: HttpRequest) -> HttpResponse:
    """Has the browser drop the pages that it kept.

    The answer to Sign out itself is too early for this: the page with that button is kept after it.
    """
    response = HttpResponse(status=204, headers={"Clear-Site-Data": '"cache"'})
    response.delete_cookie(SIGNED_OUT_COOKIE)
    return response
