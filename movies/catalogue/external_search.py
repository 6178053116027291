"""Searches an outside source for a film that the catalogue lacks."""

from dataclasses import replace

from django.core import signing
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.facts import Source
from movies.catalogue.links import film_named_by_id
from movies.catalogue.source_settings import shows_tmdb, tmdb_token
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata
from movies.catalogue.writes import add_search_result
from movies.models import Catalogue, Film

_SALT = "outside film"
_OFFER_SECONDS = 24 * 60 * 60


def outside_source_name() -> str:
    if shows_tmdb():
        return Tmdb.name
    return Wikidata.name if Catalogue.current().uses_wikidata else ""


def search_source(query: str) -> list[tuple[FilmDescription, str]]:
    """Films, each with the offer that a form carries. Raises `ServiceError`."""
    service: Tmdb | Wikidata
    if token := tmdb_token():
        source, service = Source.TMDB, Tmdb(token, for_member=True)
    elif (catalogue := Catalogue.current()).uses_wikidata:
        source, service = Source.WIKIDATA, Wikidata(catalogue.contact, for_member=True)
    else:
        return []
    named = film_named_by_id(query)
    with service:
        if named is None:
            found = service.search(query)
        else:
            found = service.look_up(named) if named.imdb_id or named.tmdb_id else []
    return [(film, _seal(film, source)) for film in found if film.title]


@transaction.atomic
def add_offered_film(offer: str, member: Member) -> Film:
    """It needs no request: the offer holds the film, signed so that nobody can alter it."""
    out_of_date = ValidationError(
        _("That search result is out of date. Please search again."), code="expired"
    )
    try:
        fields = signing.loads(offer, salt=_SALT, max_age=_OFFER_SECONDS)
    except signing.BadSignature as error:
        raise out_of_date from error
    source = fields.pop("source", None)
    if source is None or (source == Source.TMDB and not tmdb_token()):
        raise out_of_date
    film = add_search_result(FilmDescription(**fields), member, Source(source))
    # A search result is brief, so the source is asked for the rest.
    if source == Source.TMDB:
        Film.objects.filter(pk=film.pk).update(tmdb_fetched_at=timezone.now(), tmdb_due_at=None)
    else:
        Film.objects.filter(pk=film.pk).update(wikidata_due_at=None)
    return film


def _seal(film: FilmDescription, source: Source) -> str:
    fields = vars(replace(film, synopsis="")) | {"source": source}
    return signing.dumps(fields, salt=_SALT, compress=True)
