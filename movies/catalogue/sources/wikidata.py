"""Clients of Wikidata. All but the list of films for a bulk load comes from its Action API."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar
from urllib.parse import quote

import httpx
from django.conf import settings
from django.core.cache import cache

from common.batching import batched
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.sources import TITLE_LANGUAGES
from movies.catalogue.sources.service import UNREADABLE, Fault, Service
from movies.catalogue.sources.wikidata_items import (
    COUNTRY_CODE,
    IMDB_ID,
    LANGUAGE_CODE,
    TMDB_ID,
    Item,
    best_values,
    label,
)

T = TypeVar("T")

IDS_PER_SEARCH = 16  # A search may have 300 characters.
FILMS_PER_REQUEST = 25  # A famous film's item is over 100 kB.

_ITEM = re.compile(r"Q[0-9]+")
_SEARCH_RESULTS = 10
_LABELS_PER_REQUEST = 50
_KEEP_CODES_SECONDS = 30 * 24 * 60 * 60

# Plain SPARQL 1.1 with its own prefixes, which any engine can run.
_BAND = """
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX wikibase: <http://wikiba.se/ontology#>
SELECT DISTINCT ?film ?links WHERE {
  ?film wdt:P4947 ?id ; wikibase:sitelinks ?links .
  FILTER (?links >= %d && ?links < %d)
}
"""


class _Wikimedia(Service):
    seconds_between_requests = 0.35  # About 200 a minute are allowed.

    def __init__(self, contact: str, *, for_member: bool = False) -> None:
        # Wikimedia throttles clients that do not say who runs them.
        agent = f"FilmTrust/1 ({quote(contact, safe='@:/+?=&%#')})"
        accept = "application/sparql-results+json, application/json"
        super().__init__({"User-Agent": agent, "Accept": accept}, {}, for_member=for_member)

    def _require(self, url: str, params: dict[str, str | int], read: Callable[[Any], T]) -> T:
        """These addresses always exist, so a 404 must not pass for an empty answer."""
        found = self._get(url, params, read)
        if found is None:
            raise self._rest(Fault.STATUS, httpx.codes.NOT_FOUND)
        return found


class WikidataQueries(_Wikimedia):
    name = "Wikidata’s query service"
    background_timeout = 65  # It gives up by itself after a minute.

    def items_with_sitelinks(self, band: range) -> list[str]:
        """The films that so many Wikipedias and sister sites describe, the best known first."""

        def read(reply: Any) -> list[str]:
            rows = reply["results"]["bindings"]
            links = {_item(row["film"]["value"]): int(row["links"]["value"]) for row in rows}
            return sorted(links, key=lambda item: (-links[item], item))

        query = _BAND % (band.start, band.stop)
        return self._require(settings.WIKIDATA_QUERY_URL, {"query": query}, read)


class Wikidata(_Wikimedia):
    name = "Wikidata"

    def search(self, query: str) -> list[FilmDescription]:
        """The first page of films that a member might mean."""
        # Without punctuation, a title cannot be taken for the search engine's own syntax.
        plain = re.sub(r"""[-:"!?*~\\]""", " ", query).lower()[:250]
        return self.describe(self._search(f"{plain} haswbstatement:{TMDB_ID}", _SEARCH_RESULTS))

    def look_up(self, film: FilmDescription) -> list[FilmDescription]:
        """The films that have this one's id or, if it has none, its title."""
        if film.imdb_id or film.tmdb_id:
            return self.look_up_ids([film])[0]
        return self.search(film.title)

    def look_up_ids(self, films: Sequence[FilmDescription]) -> list[list[FilmDescription]]:
        """For each of at most `IDS_PER_SEARCH` films, those that have its IMDb id, or TMDB id."""
        statements = "|".join(
            f"{IMDB_ID}={film.imdb_id}" if film.imdb_id else f"{TMDB_ID}={film.tmdb_id}"
            for film in films
        )
        items = self._items(self._search(f"haswbstatement:{statements}", 2 * IDS_PER_SEARCH))
        names = self._names(items)
        # The search finds deprecated ids too, and an item can have several.
        return [
            [
                replace(each.describe(names), imdb_id=film.imdb_id)
                for each in items
                if film.imdb_id in each.imdb_ids
            ]
            if film.imdb_id
            else [
                replace(each.describe(names), tmdb_id=film.tmdb_id)
                for each in items
                if film.tmdb_id in each.tmdb_ids
            ]
            for film in films
        ]

    def describe(self, item_ids: Sequence[str]) -> list[FilmDescription]:
        """In the order given, leaving out what is no film or has no title."""
        items = self._items(item_ids)
        names = self._names(items)
        return [film for item in items if (film := item.describe(names)).title]

    def _search(self, text: str, limit: int) -> list[str]:
        return self._ask(
            lambda reply: [_item(hit["title"]) for hit in reply["query"]["search"]],
            action="query",
            list="search",
            srsearch=text,
            srlimit=limit,
            srprop="",
        )

    def _items(self, item_ids: Sequence[str]) -> list[Item]:
        items = []
        for batch in batched(item_ids, FILMS_PER_REQUEST):
            items += self._ask(
                partial(_read_films, batch),
                action="wbgetentities",
                ids="|".join(batch),
                props="labels|claims|sitelinks",
                languages="|".join(("en", "mul", *TITLE_LANGUAGES)),
            )
        return items

    def _names(self, items: list[Item]) -> dict[str, str]:
        """A member who is waiting gets the directors. The rest follows in the background."""
        directors = {director for item in items for director in item.directors}
        if self.for_member:
            return self._labels(directors)
        return (
            self._labels(directors.union(*(item.cast + item.genres for item in items)))
            | self._codes({each for item in items for each in item.countries}, COUNTRY_CODE)
            | self._codes({each for item in items for each in item.languages}, LANGUAGE_CODE)
        )

    def _labels(self, item_ids: set[str]) -> dict[str, str]:
        labels: dict[str, str] = {}
        for batch in batched(sorted(item_ids), _LABELS_PER_REQUEST):
            labels |= self._ask(
                lambda reply: {key: label(e, "en", "mul") for key, e in reply["entities"].items()},
                action="wbgetentities",
                ids="|".join(batch),
                props="labels",
                languages="en|mul",
            )
        return labels

    def _codes(self, item_ids: set[str], name: str) -> dict[str, str]:
        """One property at a time, because a country's whole item is over a megabyte."""

        def read(reply: Any) -> str:
            return str(next(iter(best_values(reply["claims"] or {}, name)), ""))

        codes = {}
        for item in sorted(item_ids):
            ask = partial(self._ask, read, action="wbgetclaims", entity=item, property=name)
            codes[item] = str(cache.get_or_set(f"{name}:{item}", ask, _KEEP_CODES_SECONDS))
        return codes

    def _ask(self, read: Callable[[Any], T], **params: str | int) -> T:
        return self._require(settings.WIKIDATA_API_URL, {"format": "json", **params}, read)


def _item(address: str) -> str:
    item = address.rpartition("/")[2]
    if not _ITEM.fullmatch(item):
        raise ValueError("Not an item.")
    return item


def _read_films(item_ids: Iterable[str], reply: Any) -> list[Item]:
    entities, items = reply["entities"], []
    for item_id in item_ids:
        with suppress(*UNREADABLE):  # One odd item must not cost the others.
            items.append(Item(entities[item_id]))
    return [item for item in items if item.is_film]
