"""Finds films by title, director, year or outside id, and ranks them by fit and by fame."""

from collections.abc import Sequence
from math import log

from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from accounts.models import Viewer
from common.folding import words
from common.prepared import prepared
from movies.catalogue.descriptions import ID_FIELDS, FilmDescription
from movies.catalogue.fit import MISSPELT_TITLE, Costs, Query
from movies.catalogue.index import current_index
from movies.catalogue.links import film_named_by_id
from movies.models import Film
from social.visibility import prepared_for_viewer

MAX_QUERY_LENGTH = 200
MAX_RESULTS = 120

_VISITOR = AnonymousUser()
_LEAST_FAME = 4  # Any film in a catalogue is known to somebody.
_FAME_OF_A_RATING = 10
_GREAT_FAME = 150  # Typos are looked for only if a film as famous as this could win by one.
_PLACES_OPEN_TO_ALL = 3

Scores = dict[int, float]  # Higher is better.


def search_films(query: str, viewer: Viewer = _VISITOR, *, limit: int = 10) -> list[Film]:
    """The best matches first."""
    return films_in_order(search_film_ids(query, viewer)[:limit])


def films_in_order(film_ids: Sequence[int]) -> list[Film]:
    films = {film.pk: film for film in _films(film_ids)} if film_ids else {}
    return [films[film_id] for film_id in film_ids if film_id in films]


@prepared
def _films(film_ids: Sequence[int]) -> QuerySet[Film]:
    return Film.objects.filter(pk__in=film_ids)


def search_film_ids(query: str, viewer: Viewer) -> list[int]:
    query = query[:MAX_QUERY_LENGTH].strip()
    if named := film_named_by_id(query):
        return _with_id(named, viewer)
    found = _with_words(query, viewer) if query else []
    if query.isdecimal():
        # A bare number is more often a title or a year than a TMDB id.
        by_id = _with_id(FilmDescription("", tmdb_id=int(query)), viewer)
        found = list(dict.fromkeys(found[:1] + by_id + found))
    return found[:MAX_RESULTS]


def film_ids_by_director(name: str) -> list[int]:
    wanted = words(name[:MAX_QUERY_LENGTH])
    if not wanted:
        return []
    with current_index() as index:
        film_ids = set.intersection(*(index.words.films([word]) for word in wanted))
    rows = Film.objects.filter(pk__in=film_ids).exclude(directors=[]).values_list("pk", "directors")
    return [film_id for film_id, directors in rows if wanted in map(words, directors)]


def _with_id(named: FilmDescription, viewer: Viewer) -> list[int]:
    ids = {field: value for field in ID_FIELDS if (value := getattr(named, field))}
    films = Film.objects.visible_to(viewer).filter(**ids).order_by("pk")
    return list(films.values_list("pk", flat=True)) if ids else []


def _with_words(text: str, viewer: Viewer) -> list[int]:
    with current_index() as index:
        query = Query(index, text)
        scores = _scores(query.as_typed(), viewer)
        best = max(scores.values(), default=float("-inf"))
        if best < log(_GREAT_FAME) - MISSPELT_TITLE:
            # Beside films that fit as typed, a misspelt one shows only if it is the better guess.
            for film_id, score in _scores(query.with_typos(), viewer).items():
                if score > best:
                    scores[film_id] = score
        scores = scores or _scores(query.with_typo_in_unfinished_word(), viewer)
        whole_titles = query.whole_titles()
    ranked = sorted(scores, key=lambda film_id: (-scores[film_id], film_id))
    # However little known, a film whose whole title was typed is never far down.
    rest = sorted(ranked[_PLACES_OPEN_TO_ALL:], key=lambda film_id: film_id not in whole_titles)
    return ranked[:_PLACES_OPEN_TO_ALL] + rest


def _scores(costs: Costs, viewer: Viewer) -> Scores:
    rows = _standings(viewer, list(costs)) if costs else []
    return {
        film_id: log(_LEAST_FAME + fame + _FAME_OF_A_RATING * ratings) - costs[film_id]
        for film_id, fame, ratings in rows
    }


@prepared_for_viewer
def _standings(viewer: Viewer, film_ids: list[int]) -> QuerySet[Film, tuple[int, int, int]]:
    films = Film.objects.visible_to(viewer).filter(pk__in=film_ids)
    return films.values_list("pk", "fame", "rating_count")
