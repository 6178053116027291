from django.core.exceptions import ObjectDoesNotExist, ValidationError
from django.db import IntegrityError
from django.http import Http404, HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from filmtrust.moderation.models import MergedFilm
from filmtrust.views import errors

_POSTGRESQL_FOREIGN_KEY, _SQLITE_FOREIGN_KEY = "23503", "SQLITE_CONSTRAINT_FOREIGNKEY"


class MergedFilmMiddleware(MiddlewareMixin):
    """Sends every address of a merged film on to the kept one, a form being posted included."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        match = request.resolver_match
        if not (isinstance(error, Http404) and match and "film_id" in match.kwargs):
            return None
        merged = MergedFilm.objects.filter(former_id=match.kwargs["film_id"]).first()
        if merged is None:
            return None
        kwargs = match.kwargs | {"film_id": merged.film_id}
        url = reverse(match.view_name, kwargs=kwargs, query=request.GET)
        return HttpResponsePermanentRedirect(url, preserve_request=request.method == "POST")


class DeletedMeanwhileMiddleware(MiddlewareMixin):
    """Refuses a write whose member, review or film was deleted after its view had read it."""

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        is_gone = isinstance(error, ObjectDoesNotExist) or _breaks_foreign_key(error)
        if request.method != "POST" or not is_gone:
            return None
        message = "Something that this needs has just been deleted. Reload the page."
        return errors.refused(request, ValidationError(message, code="deleted_meanwhile"))


def _breaks_foreign_key(error: Exception) -> bool:
    return isinstance(error, IntegrityError) and (
        getattr(error.__cause__, "pgcode", None) == _POSTGRESQL_FOREIGN_KEY
        or getattr(error.__cause__, "sqlite_errorname", None) == _SQLITE_FOREIGN_KEY
    )
