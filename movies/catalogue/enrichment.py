"""Fills in films from the sources that are on, the club's own films first."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from movies.catalogue.descriptions import FilmDescription, describe
from movies.catalogue.facts import Source
from movies.catalogue.matching import which_is
from movies.catalogue.source_settings import tmdb_token
from movies.catalogue.sources.service import Fault, ServiceError
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import IDS_PER_SEARCH, Wikidata
from movies.catalogue.tmdb_terms import forget_tmdb_facts
from movies.catalogue.writes import offer_facts
from movies.models import Catalogue, Film, ListItem, Mark, Rating, Review, Viewing
from movies.models.films import BEST_KNOWN_FIRST

ASK_AGAIN_AFTER = timedelta(days=150)  # Before `tmdb_terms.KEEP_FOR` runs out.
RETRY_AFTER = timedelta(hours=6)

_STEP_SECONDS = 3
_FILMS_PER_STEP = 48
_HAS_ID = Q(tmdb_id__isnull=False) | ~Q(imdb_id="")


def enrich_some_films() -> float | None:
    """Works for a few seconds. Returns the seconds to wait before more, or None if none is due."""
    catalogue = Catalogue.current()
    waits = []
    if token := tmdb_token():
        waits.append(_enrich_from_tmdb(token))
    if catalogue.uses_wikidata:
        waits.append(_enrich_from_wikidata(catalogue.contact))
    return min((wait for wait in waits if wait is not None), default=None)


def _enrich_from_tmdb(token: str) -> float | None:
    if trouble := Tmdb.trouble():
        return trouble.wait
    films = _due("tmdb_due_at", _HAS_ID | Q(year__isnull=False))
    with Tmdb(token) as tmdb:
        return _ask([[film] for film in films], "tmdb_due_at", partial(_fill_from_tmdb, tmdb))


def _enrich_from_wikidata(contact: str) -> float | None:
    if trouble := Wikidata.trouble():
        return trouble.wait
    films = _due("wikidata_due_at", _HAS_ID | Q(year__isnull=False, checked=False))
    groups: list[list[Film]] = []
    for film in films:  # Films with ids share a search. One without needs its own.
        last = groups[-1] if groups else []
        if 0 < len(last) < IDS_PER_SEARCH and _has_id(last[0]) and _has_id(film):
            last.append(film)
        else:
            groups.append([film])
    with Wikidata(contact) as wikidata:
        return _ask(groups, "wikidata_due_at", partial(_fill_from_wikidata, wikidata))


def _due(due_at: str, is_identifiable: Q) -> list[Film]:
    is_due = Q((due_at, None)) | Q((f"{due_at}__lte", timezone.now()))
    is_ours = Q(member_added=True) | Q(checked=False)
    for model in (Rating, Viewing, Review, Mark, ListItem):
        is_ours |= Q(Exists(model._default_manager.filter(film=OuterRef("pk"))))
    due = Film.objects.filter(is_due, is_identifiable)
    return _first(due.filter(is_ours)) or _first(due)


def _first(films: QuerySet[Film]) -> list[Film]:
    return list(films.order_by(*BEST_KNOWN_FIRST)[:_FILMS_PER_STEP])


def _ask(groups: list[list[Film]], due_at: str, fill: Callable[[list[Film]], None]) -> float | None:
    deadline = time.monotonic() + _STEP_SECONDS
    for films in groups:
        rows = Film.objects.filter(pk__in=[film.pk for film in films])
        # Put off first, so that a film on which a service always fails cannot block the others.
        rows.update(**{due_at: timezone.now() + RETRY_AFTER})
        try:
            fill(films)
        except ServiceError as error:
            if error.fault in (Fault.RATE_LIMITED, Fault.REFUSED):  # No fault of these films.
                rows.update(**{due_at: None})
            return error.wait
        # A film whose ids were corrected meanwhile is due at once, and stays so.
        rows.exclude(**{due_at: None}).update(**{due_at: timezone.now() + ASK_AGAIN_AFTER})
        if time.monotonic() > deadline:
            break
    return 0 if groups else None


def _has_id(film: Film) -> bool:
    return bool(film.imdb_id or film.tmdb_id)


def _fill_from_wikidata(wikidata: Wikidata, films: list[Film]) -> None:
    if _has_id(films[0]):
        offers = wikidata.look_up_ids([describe(film) for film in films])
    else:
        offers = [wikidata.search(films[0].title)]
    found = {film.pk: which_is(film, each) for film, each in zip(films, offers, strict=True)}
    offer_facts({pk: each for pk, each in found.items() if each}, Source.WIKIDATA)


def _fill_from_tmdb(tmdb: Tmdb, films: list[Film]) -> None:
    for film in films:
        row = Film.objects.filter(pk=film.pk)
        if details := _tmdb_details(tmdb, film):
            row.update(tmdb_fetched_at=timezone.now())
            offer_facts({film.pk: details}, Source.TMDB)
        elif film.tmdb_fetched_at:
            forget_tmdb_facts([film.pk], due_at=timezone.now())


def _tmdb_details(tmdb: Tmdb, film: Film) -> FilmDescription | None:
    details = tmdb.details(film.tmdb_id) if film.tmdb_id else None
    if details and which_is(film, [details]):
        return details
    # The film has no TMDB id, or one that is dead or wrong.
    film.tmdb_id = None
    found = which_is(film, tmdb.look_up(describe(film))) if film.imdb_id or film.year else None
    details = tmdb.details(found.tmdb_id) if found and found.tmdb_id else None
    return which_is(film, [details]) if details else None
