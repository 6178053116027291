"""Searches an outside source for a film that the catalogue lacks."""

from django.conf import settings
from django.core import signing
from django.core.exceptions import ValidationError

from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources.service import Service
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata
from movies.models import Catalogue

# A web process waits for this search, so it is short, and is not tried again soon after it fails.
TIMEOUT_SECONDS = 3

_SALT = "outside film"
_OFFER_SECONDS = 24 * 60 * 60


def outside_source_name() -> str:
    if settings.TMDB_TOKEN:
        return Tmdb.name
    return Wikidata.name if Catalogue.current().uses_wikidata else ""


def search_source(query: str) -> list[FilmDescription]:
    """Raises `ServiceError` if the source is in trouble."""
    service: Service
    match outside_source_name():
        case Tmdb.name:
            service = Tmdb(TIMEOUT_SECONDS)
        case Wikidata.name:
            service = Wikidata(Catalogue.current().contact, TIMEOUT_SECONDS)
        case _:
            return []
    with service:
        return [film for film in service.search(query) if film.title]


def seal(film: FilmDescription) -> str:
    """A result as a form carries it: adding it then needs no request, and nobody can alter it."""
    return signing.dumps(vars(film), salt=_SALT)


def unseal(sealed: str) -> FilmDescription:
    try:
        return FilmDescription(**signing.loads(sealed, salt=_SALT, max_age=_OFFER_SECONDS))
    except signing.BadSignature as error:
        raise ValidationError(
            "That search result is out of date. Please search again.", code="expired"
        ) from error
