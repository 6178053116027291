"""Fills in films from the sources that are turned on, and keeps TMDB's data within its terms."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta
from typing import TypeVar

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from movies.catalogue.descriptions import describe
from movies.catalogue.facts import Source
from movies.catalogue.matching import which_is
from movies.catalogue.sources.service import Service, ServiceError
from movies.catalogue.sources.tmdb import Details, Tmdb
from movies.catalogue.sources.wikidata import Wikidata
from movies.catalogue.writes import offer_facts, withdraw_facts
from movies.models import Catalogue, Film
from movies.models.films import BEST_KNOWN_FIRST

S = TypeVar("S", bound=Service)

# TMDB's terms allow its data to be kept for six months.
ASK_AGAIN_AFTER = timedelta(days=150)
KEEP_TMDB_DATA_FOR = timedelta(days=175)
RETRY_AFTER = timedelta(days=1)

_STEP_SECONDS = 3
_FILMS_PER_STEP = 30


def enrich_some_films() -> float | None:
    """Works for a few seconds. Returns the seconds to wait before more, or None if none is due."""
    waits = []
    if settings.TMDB_TOKEN:
        with Tmdb() as tmdb:
            waits.append(_ask(tmdb, Film.objects.all(), "tmdb_due_at", _fill_from_tmdb))
    catalogue = Catalogue.current()
    if catalogue.uses_wikidata:
        with Wikidata(catalogue.contact) as wikidata:
            unchecked = Film.objects.filter(checked=False)
            waits.append(_ask(wikidata, unchecked, "wikidata_due_at", _fill_from_wikidata))
    return min((wait for wait in waits if wait is not None), default=None)


def remove_old_tmdb_data() -> None:
    """Removes what could not be refreshed in time, and all of it once the token is gone."""
    kept_for = KEEP_TMDB_DATA_FOR if settings.TMDB_TOKEN else timedelta(0)
    _forget_tmdb(Film.objects.filter(tmdb_fetched_at__lte=timezone.now() - kept_for))


def _forget_tmdb(films: QuerySet[Film]) -> None:
    withdraw_facts(films.values_list("pk", flat=True), Source.TMDB)
    films.update(tmdb_fetched_at=None)


def _ask(
    service: S, films: QuerySet[Film], due_at: str, fill: Callable[[S, Film], None]
) -> float | None:
    if trouble := service.trouble():
        return trouble.wait
    is_due = Q((due_at, None)) | Q((f"{due_at}__lte", timezone.now()))
    is_identifiable = Q(year__isnull=False) | Q(tmdb_id__isnull=False) | ~Q(imdb_id="")
    due = films.filter(is_due, is_identifiable).order_by("checked", *BEST_KNOWN_FIRST)
    deadline = time.monotonic() + _STEP_SECONDS
    for film in (batch := due[:_FILMS_PER_STEP]):
        row = Film.objects.filter(pk=film.pk)
        # Put off first, so that one film on which a service always fails cannot block the others.
        row.update(**{due_at: timezone.now() + RETRY_AFTER})
        try:
            fill(service, film)
        except ServiceError as error:
            return error.wait
        row.update(**{due_at: timezone.now() + ASK_AGAIN_AFTER})
        time.sleep(service.seconds_between_films)
        if time.monotonic() > deadline:
            break
    return 0 if batch else None


def _fill_from_wikidata(wikidata: Wikidata, film: Film) -> None:
    if found := which_is(film, wikidata.look_up(describe(film))):
        offer_facts({film.pk: found}, Source.WIKIDATA)


def _fill_from_tmdb(tmdb: Tmdb, film: Film) -> None:
    row = Film.objects.filter(pk=film.pk)
    details = _tmdb_details(tmdb, film)
    if details is None:
        _forget_tmdb(row)
        return
    extras = {name: getattr(details, name) for name in ("poster_path", "synopsis", "cast")}
    offer_facts({film.pk: replace(details.description, **extras)}, Source.TMDB)
    row.update(tmdb_fetched_at=timezone.now())


def _tmdb_details(tmdb: Tmdb, film: Film) -> Details | None:
    details = tmdb.details(film.tmdb_id) if film.tmdb_id else None
    if details and which_is(film, [details.description]):
        return details
    # The film has no TMDB id, or one that is dead or wrong.
    film.tmdb_id = None
    found = which_is(film, tmdb.look_up(describe(film))) if film.imdb_id or film.year else None
    details = tmdb.details(found.tmdb_id) if found and found.tmdb_id else None
    return details if details and which_is(film, [details.description]) else None
