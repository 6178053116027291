"""RDF by extension, and by `Accept` at the address of a page."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from accounts.access import MemberRequest
from common.http import public_url
from common.languages import in_english
from common.limits import COSTLY_PAGES
from common.paging import page_number, paginate
from filmtrust.rdf import documents
from filmtrust.rdf.descriptions import Describer
from filmtrust.rdf.formats import MEDIA_TYPES, Triple, serialise
from movies.models import Film
from social.visibility import member_or_404

View = Callable[..., HttpResponse]

_EXTENSIONS = {media_type: extension for extension, media_type in MEDIA_TYPES.items()}
_PARAMETER_BUT_QUALITY = re.compile(r';(?!\s*q=)(?:"[^"]*"|[^;,])*', re.IGNORECASE)


@login_not_required
@require_safe
@in_english()
def member(request: HttpRequest, name: str, extension: str) -> HttpResponse:
    subject = member_or_404(request.user, name)
    number = page_number(request)
    triples = documents.member_document(_describer(request), request.user, subject, number)
    return _respond(request, triples, extension)


@login_not_required
@require_safe
@in_english()
def film(request: HttpRequest, film_id: int, extension: str) -> HttpResponse:
    subject = get_object_or_404(Film.objects.visible_to(request.user), pk=film_id)
    reviews = paginate(
        request, documents.film_reviews(request.user, subject), documents.REVIEWS_PER_PAGE
    )
    triples = documents.film_document(_describer(request), request.user, subject, reviews)
    return _respond(request, triples, extension)


@never_cache
@require_safe
@in_english()
def private(request: MemberRequest, extension: str) -> HttpResponse:
    triples = documents.private_document(_describer(request), request.user, page_number(request))
    response = _respond(request, triples, extension)
    name = f"{request.user.username}-private.{extension}"
    response["Content-Disposition"] = str(content_disposition_header(True, name))
    return response


def negotiated(page: View, document: View) -> View:
    """The page, or its RDF document for a client that prefers one."""

    @vary_on_headers("Accept")
    @wraps(page)
    def view(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if extension := _preferred_extension(request.headers.get("Accept", "*/*")):
            return document(request, extension=extension, **kwargs)
        return page(request, **kwargs)

    return view


@lru_cache(maxsize=64)
def _preferred_extension(accept: str) -> str | None:
    # Django matches no type that has a parameter, such as a charset, and fails on some of them.
    plain = HttpRequest()
    plain.META["HTTP_ACCEPT"] = _PARAMETER_BUT_QUALITY.sub("", accept)
    return _EXTENSIONS.get(plain.get_preferred_type(["text/html", *_EXTENSIONS]) or "")


def _describer(request: HttpRequest) -> Describer:
    return Describer(public_url(request, "/").removesuffix("/"))


def _respond(request: HttpRequest, triples: Iterable[Triple], extension: str) -> HttpResponse:
    COSTLY_PAGES.enforce(request)
    content_type = f"{MEDIA_TYPES[extension]}; charset=utf-8"
    return HttpResponse(serialise(triples, extension), content_type=content_type)
