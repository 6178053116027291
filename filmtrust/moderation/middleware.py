from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from filmtrust.moderation.models import MergedFilm


class MergedFilmMiddleware(MiddlewareMixin):
    """Sends every address of a merged film on to the kept one, a form being posted included."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if not isinstance(error, Http404):
            return None
        return redirect_to_kept_film(request, preserve_request=request.method == "POST")


def redirect_to_kept_film(
    request: HttpRequest, urlconf: str | None = None, *, preserve_request: bool
) -> HttpResponse | None:
    match = request.resolver_match
    if not (match and "film_id" in match.kwargs):
        return None
    merged = MergedFilm.objects.filter(former_id=match.kwargs["film_id"]).first()
    if merged is None:
        return None
    kwargs = match.kwargs | {"film_id": merged.film_id}
    url = reverse(match.view_name, urlconf, kwargs=kwargs, query=request.GET)
    return HttpResponsePermanentRedirect(url, preserve_request=preserve_request)
