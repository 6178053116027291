from csp.middleware import CSPMiddleware, PolicyParts
from django.http import HttpRequest, HttpResponseBase

_TMDB_IMAGES = ["https://image.tmdb.org", "https://www.themoviedb.org"]  # Posters, and its logo.


class ContentSecurityPolicyMiddleware(CSPMiddleware):
    """Lets in TMDB's images only while TMDB is on."""

    def get_policy_parts(
        self, request: HttpRequest, response: HttpResponseBase, report_only: bool = False
    ) -> PolicyParts:
        parts = super().get_policy_parts(request, response, report_only)
        if getattr(request, "uses_tmdb", False) and not report_only:
            parts.update = {**(parts.update or {}), "img-src": _TMDB_IMAGES}
        return parts
