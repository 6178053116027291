"""The films that a search or a choice of genre, decade and director gives."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from accounts.models import Viewer
from movies.catalogue.search import film_ids_by_director, search_film_ids
from movies.genres import Genre
from movies.models import Film
from movies.models.films import BEST_KNOWN_FIRST, FilmQuerySet


def films_of(genre: Genre | None, decade: int | None) -> FilmQuerySet:
    films = Film.objects.all()
    if genre:
        films = films.alias(has_genre=F("genre_mask").bitand(genre.value)).filter(has_genre__gt=0)
    if decade:
        films = films.filter(year__range=(decade, decade + 9))
    return films


def browse(
    viewer: Viewer,
    query: str = "",
    genre: Genre | None = None,
    decade: int | None = None,
    director: str = "",
) -> Sequence[int] | QuerySet[Film, int]:
    """Only ids, so that the database can answer from one index without reading the films."""
    films = films_of(genre, decade).visible_to(viewer).order_by(*BEST_KNOWN_FIRST)
    if director:
        films = films.filter(pk__in=film_ids_by_director(director))
    film_ids = films.values_list("pk", flat=True)
    if not query:
        return film_ids
    found = search_film_ids(query, viewer)
    if not (genre or decade or director):
        return found
    return sorted(film_ids.filter(pk__in=found), key=found.index)
