"""A film's pages on other sites, and the ids in such an address when a member pastes one."""

import re
from typing import NamedTuple

from movies.catalogue.descriptions import FilmDescription
from movies.models import Film

_IMDB = re.compile(r"(?:^|imdb\b\W*|/title/)(tt[0-9]{5,10})\b", re.IGNORECASE)
_TMDB = re.compile(r"(?:themoviedb\.org/movie/|\btmdb\W*)([0-9]{1,10})\b", re.IGNORECASE)
_LETTERBOXD = re.compile(r"https://(?:boxd\.it/\w+|letterboxd\.com/film/[\w-]+/)", re.ASCII)


class Link(NamedTuple):
    site: str
    address: str


def outside_links(film: Film) -> list[Link]:
    """Addresses are made from ids. The one that a member's file gave is used only if none is."""
    links = []
    if film.imdb_id:
        links.append(Link("IMDb", f"https://www.imdb.com/title/{film.imdb_id}/"))
    if film.tmdb_id:
        links.append(Link("TMDB", f"https://www.themoviedb.org/movie/{film.tmdb_id}"))
        links.append(Link("Letterboxd", f"https://letterboxd.com/tmdb/{film.tmdb_id}/"))
    elif film.imdb_id:
        links.append(Link("Letterboxd", f"https://letterboxd.com/imdb/{film.imdb_id}/"))
    elif _LETTERBOXD.fullmatch(film.letterboxd_uri):
        links.append(Link("Letterboxd", film.letterboxd_uri))
    return links


def film_named_by_id(text: str) -> FilmDescription | None:
    """A description with nothing but the id, for text such as "tt0073195" or "tmdb:578"."""
    if found := _IMDB.search(text.strip()):
        return FilmDescription("", imdb_id=found[1])
    if found := _TMDB.search(text):
        return FilmDescription("", tmdb_id=int(found[1]))
    if found := _LETTERBOXD.search(text):
        return FilmDescription("", letterboxd_uri=found[0])
    return None
