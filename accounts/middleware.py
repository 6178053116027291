from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Member

ALWAYS_OPEN = ("/healthz", "/setup/")


class EmptySiteMiddleware(MiddlewareMixin):
    """Until the site has a member, tells visitors where to find the set-up link."""

    def process_view(self, request: HttpRequest, *view: object) -> HttpResponse | None:
        if request.path.startswith(ALWAYS_OPEN) or request.user.is_authenticated:
            return None
        if Member.objects.exists():
            return None
        return render(request, "accounts/empty_site.html") if request.path == "/" else redirect("/")
