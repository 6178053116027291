"""A client of The Movie Database, API version 3."""

import re
from math import isqrt
from typing import Any, NamedTuple

import httpx
from django.conf import settings

from movies.catalogue.descriptions import MAX_NAME_LENGTH, FilmDescription, genre_mask, tidy
from movies.catalogue.sources import TITLE_LANGUAGES
from movies.catalogue.sources.service import Fault, Service, ServiceError

_MAX_PAGES = 5
_CAST_KEPT = 8
_PROVIDERS_KEPT = 8
_MAX_FAME = 130
_V3_KEY = re.compile(r"[0-9a-fA-F]{32}")
_POSTER_PATH = re.compile(r"/[\w-]{1,90}\.\w{3,4}", re.ASCII)
_VIDEO_KEY = re.compile(r"[\w-]{1,40}", re.ASCII)
_VIDEO_ADDRESSES = {"YouTube": "https://www.youtube.com/watch?v=", "Vimeo": "https://vimeo.com/"}
_WAYS = {"stream": ("flatrate",), "free": ("free", "ads"), "rent": ("rent",), "buy": ("buy",)}


class WaysToWatch(NamedTuple):
    trailer_url: str
    providers: dict[str, dict[str, list[str]]]  # Their names, by country and then by way.


class Tmdb(Service):
    name = "TMDB"
    seconds_between_requests = 0.05  # About 40 a second are allowed.

    def __init__(self, token: str, *, for_member: bool = False) -> None:
        if _V3_KEY.fullmatch(token):
            super().__init__({}, {"api_key": token}, for_member=for_member)
        else:
            super().__init__({"Authorization": f"Bearer {token}"}, {}, for_member=for_member)

    def search(self, query: str) -> list[FilmDescription]:
        """The first page of films that a member might mean."""
        return self._search_page({"query": query})[0]

    def look_up(self, film: FilmDescription) -> list[FilmDescription]:
        """The films that have this one's id or, if it has none, its title."""
        if film.imdb_id:
            found = self._get(
                f"{settings.TMDB_API_URL}/find/{film.imdb_id}",
                {"external_source": "imdb_id"},
                lambda reply: [_describe(each, film.imdb_id) for each in reply["movie_results"]],
            )
            return found or []
        if film.tmdb_id:
            return list(filter(None, [self.details(film.tmdb_id)]))
        # `year` would match any release of a film, a reissue included.
        params: dict[str, str | int] = {
            "query": film.title,
            "primary_release_year": film.year or "",
        }
        films, pages = self._search_page(params)
        for page in range(2, min(pages, _MAX_PAGES) + 1):
            films += self._search_page({**params, "page": page})[0]
        return films

    def details(self, tmdb_id: int) -> FilmDescription | None:
        """None if TMDB has deleted the id."""
        url = f"{settings.TMDB_API_URL}/movie/{tmdb_id}"
        return self._get(url, {"append_to_response": "credits,translations"}, _describe)

    def ways_to_watch(self, tmdb_id: int) -> WaysToWatch:
        url = f"{settings.TMDB_API_URL}/movie/{tmdb_id}"
        found = self._get(url, {"append_to_response": "videos,watch/providers"}, _read_ways)
        return found or WaysToWatch("", {})

    def _search_page(self, params: dict[str, str | int]) -> tuple[list[FilmDescription], int]:
        page = self._get(
            f"{settings.TMDB_API_URL}/search/movie",
            params,
            lambda reply: (list(map(_describe, reply["results"])), int(reply["total_pages"])),
        )
        return page or ([], 0)


class TmdbTrial(Tmdb):
    """Tries a key that is not the site's yet, so its failures rest nothing."""

    def check(self) -> None:
        """Raises `ServiceError` unless TMDB accepts the key."""
        url = f"{settings.TMDB_API_URL}/authentication"
        if not self._get(url, {}, lambda reply: reply["success"]):
            raise self._rest(Fault.STATUS, httpx.codes.NOT_FOUND)

    def _rest(self, fault: Fault, status: int = 0, asked_for: int = 0) -> ServiceError:
        return ServiceError(self.name, fault, status, asked_for)


def _describe(movie: dict[str, Any], imdb_id: str = "") -> FilmDescription:
    released = movie.get("release_date")
    people = movie.get("credits", {})
    producers = [country["iso_3166_1"] for country in movie.get("production_countries", [])]
    language = movie.get("original_language") or ""
    poster_path = movie.get("poster_path") or ""
    return FilmDescription(
        title=movie["title"] or "",
        original_title=movie.get("original_title") or "",
        local_titles=_local_titles(movie),
        year=int(released[:4]) if released else None,
        runtime=movie.get("runtime"),
        directors=tuple(p["name"] for p in people.get("crew", []) if p["job"] == "Director"),
        cast=tuple(actor["name"] for actor in people.get("cast", [])[:_CAST_KEPT]),
        genre_mask=genre_mask(" ".join(genre["name"] for genre in movie.get("genres", []))),
        countries=tuple(dict.fromkeys([*movie.get("origin_country", []), *producers])),
        language={"cn": "yue", "xx": "zxx"}.get(language, language),  # TMDB's own two codes.
        synopsis=movie.get("overview") or "",
        poster_path=poster_path if _POSTER_PATH.fullmatch(poster_path) else "",
        imdb_id=movie.get("imdb_id") or imdb_id,
        tmdb_id=int(movie["id"]),
        # This puts the most voted films near the most famous of the other sources.
        fame=min(isqrt(int(movie.get("vote_count") or 0) // 3), _MAX_FAME),
    )


def _local_titles(movie: dict[str, Any]) -> tuple[tuple[str, str], ...]:
    """Of several in one language, the title in Germany, Spain or France comes last and wins."""
    translations = movie.get("translations", {}).get("translations", [])
    translations.sort(key=lambda each: each["iso_3166_1"].lower() == each["iso_639_1"])
    titles = {
        each["iso_639_1"]: each["data"]["title"]
        for each in translations
        if each["iso_639_1"] in TITLE_LANGUAGES and each["data"].get("title")
    }
    return tuple(titles.items())


def _read_ways(movie: dict[str, Any]) -> WaysToWatch:
    trailers = [
        video
        for video in movie.get("videos", {}).get("results", [])
        if video["type"] == "Trailer"
        and video["site"] in _VIDEO_ADDRESSES
        and _VIDEO_KEY.fullmatch(video["key"])
    ]
    trailer = max(trailers, key=lambda video: bool(video.get("official")), default=None)
    countries = movie.get("watch/providers", {}).get("results", {})
    return WaysToWatch(
        _VIDEO_ADDRESSES[trailer["site"]] + trailer["key"] if trailer else "",
        {tidy(country, 2): _providers(offers) for country, offers in countries.items()},
    )


def _providers(offers: dict[str, Any]) -> dict[str, list[str]]:
    ways = {}
    for way, kinds in _WAYS.items():
        names = (each["provider_name"] for kind in kinds for each in offers.get(kind, []))
        if distinct := list(dict.fromkeys(tidy(name, MAX_NAME_LENGTH) for name in names)):
            ways[way] = distinct[:_PROVIDERS_KEPT]
    return ways
