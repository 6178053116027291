"""A client of The Movie Database, API version 3."""

import re
from typing import Any, NamedTuple

from django.conf import settings

from movies.catalogue.descriptions import MAX_NAME_LENGTH, FilmDescription, genre_mask, tidy
from movies.catalogue.sources.service import Service

_MAX_PAGES = 5
_CAST_KEPT = 8
_MAX_SYNOPSIS_LENGTH = 2_000
_POSTER_PATH = re.compile(r"/[\w-]{1,90}\.\w{3,4}", re.ASCII)


class Details(NamedTuple):
    description: FilmDescription
    poster_path: str
    synopsis: str
    cast: list[str]


class Tmdb(Service):
    name = "TMDB"
    seconds_between_films = 0.1  # Two requests a film, and about 40 a second are allowed.

    def __init__(self, timeout: float = 10) -> None:
        super().__init__({"Authorization": f"Bearer {settings.TMDB_TOKEN}"}, timeout)

    def search(self, query: str) -> list[FilmDescription]:
        return self._search_page({"query": query})[0]

    def look_up(self, film: FilmDescription) -> list[FilmDescription]:
        if film.imdb_id:
            found = self._get(
                f"{settings.TMDB_API_URL}/find/{film.imdb_id}",
                {"external_source": "imdb_id"},
                lambda reply: [_describe(each, film.imdb_id) for each in reply["movie_results"]],
            )
            return found or []
        # `year` would match any release of a film, a reissue included.
        params: dict[str, str | int] = {
            "query": film.title,
            "primary_release_year": film.year or "",
        }
        films, pages = self._search_page(params)
        for page in range(2, min(pages, _MAX_PAGES) + 1):
            films += self._search_page({**params, "page": page})[0]
        return films

    def details(self, tmdb_id: int) -> Details | None:
        """None if TMDB has deleted the id."""
        url = f"{settings.TMDB_API_URL}/movie/{tmdb_id}"
        return self._get(url, {"append_to_response": "credits"}, _read_details)

    def _search_page(self, params: dict[str, str | int]) -> tuple[list[FilmDescription], int]:
        page = self._get(
            f"{settings.TMDB_API_URL}/search/movie",
            params,
            lambda reply: (list(map(_describe, reply["results"])), int(reply["total_pages"])),
        )
        return page or ([], 0)


def _describe(movie: dict[str, Any], imdb_id: str = "") -> FilmDescription:
    released = movie.get("release_date")
    crew = movie.get("credits", {}).get("crew", [])
    return FilmDescription(
        title=movie["title"] or "",
        original_title=movie.get("original_title") or "",
        year=int(released[:4]) if released else None,
        runtime=movie.get("runtime"),
        directors=tuple(person["name"] for person in crew if person["job"] == "Director"),
        genre_mask=genre_mask(" ".join(genre["name"] for genre in movie.get("genres", []))),
        imdb_id=movie.get("imdb_id") or imdb_id,
        tmdb_id=int(movie["id"]),
    )


def _read_details(movie: dict[str, Any]) -> Details:
    poster_path = movie.get("poster_path") or ""
    return Details(
        _describe(movie),
        poster_path if _POSTER_PATH.fullmatch(poster_path) else "",
        tidy(movie.get("overview") or "", _MAX_SYNOPSIS_LENGTH),
        [tidy(actor["name"], MAX_NAME_LENGTH) for actor in movie["credits"]["cast"][:_CAST_KEPT]],
    )
