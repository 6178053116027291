"""A client of Wikidata: its search finds items, and its query service describes them.

An item counts as a film if it has a TMDB film id (P4947). That covers the many classes of film
and leaves out television series.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import Any, TypeVar
from urllib.parse import quote

from django.conf import settings

from movies.catalogue.descriptions import FilmDescription, genre_mask
from movies.catalogue.sources.service import Service

T = TypeVar("T")
Row = dict[str, str]

_ITEM = re.compile(r"Q[0-9]+")
_SEARCH_RESULTS = 20
_MAX_FAME = 1_000

_BAND = """
SELECT DISTINCT ?film ?links WHERE {
  ?film wdt:P4947 [] ; wikibase:sitelinks ?links .
  FILTER (?links >= %d && ?links < %d)
} ORDER BY DESC(?links) ?film
"""

# One row for each fact: joining the facts would multiply a film's dates by its genres and so on.
_FACTS = """
SELECT ?film ?fact ?value WHERE {
  VALUES ?film { %s }
  { ?film rdfs:label ?value FILTER (LANG(?value) = "en") BIND ("title" AS ?fact) }
  UNION { ?film rdfs:label ?value FILTER (LANG(?value) = "mul") BIND ("name" AS ?fact) }
  UNION { ?film wdt:P1476 ?value BIND ("original" AS ?fact) }
  UNION { ?film wdt:P577 ?value BIND ("date" AS ?fact) }
  UNION { ?film wdt:P345 ?value BIND ("imdb" AS ?fact) }
  UNION { ?film wdt:P4947 ?value BIND ("tmdb" AS ?fact) }
  UNION { ?film wikibase:sitelinks ?value BIND ("links" AS ?fact) }
  UNION { ?film p:P2047/psn:P2047/wikibase:quantityAmount ?value BIND ("seconds" AS ?fact) }
  UNION {
    ?film (wdt:P136|wdt:P31)/rdfs:label ?value FILTER (LANG(?value) = "en") BIND ("genre" AS ?fact)
  }
  UNION {
    ?film wdt:P57 ?director . ?director rdfs:label ?value
    FILTER (LANG(?value) = "en" || LANG(?value) = "mul" && NOT EXISTS {
      ?director rdfs:label ?english FILTER (LANG(?english) = "en")
    })
    BIND ("director" AS ?fact)
  }
}
"""


class Wikidata(Service):
    name = "Wikidata"
    seconds_between_films = 0.7  # Two requests a film, and about 200 a minute are allowed.

    def __init__(self, contact: str, timeout: float = 65) -> None:
        # Wikimedia refuses clients that do not say who runs them.
        agent = f"FilmTrust/1 ({quote(contact, safe='@:/+')})"
        accept = "application/sparql-results+json, application/json"
        super().__init__({"User-Agent": agent, "Accept": accept}, timeout)

    def search(self, query: str) -> list[FilmDescription]:
        # Without punctuation, a title cannot be taken for the search engine's own syntax.
        plain = re.sub(r"""[-:"!?*~\\]""", " ", query).lower()
        return self._search(f"{plain} haswbstatement:P4947")

    def look_up(self, film: FilmDescription) -> list[FilmDescription]:
        if film.imdb_id:
            return self._search(f"haswbstatement:P345={film.imdb_id}")
        if film.tmdb_id:
            return self._search(f"haswbstatement:P4947={film.tmdb_id}")
        return self.search(film.title)

    def items_with_sitelinks(self, band: range) -> list[str]:
        """The films that so many Wikipedias and sister sites describe, the best known first."""
        query = _BAND % (band.start, band.stop)
        return self._query(query, lambda rows: [_item(row["film"]) for row in rows])

    def describe(self, items: Sequence[str]) -> list[FilmDescription]:
        """In the order of the items, leaving out those with no title."""
        if not items:
            return []
        films = self._query(_FACTS % " ".join(f"wd:{item}" for item in items), _read_films)
        return [films[item] for item in items if item in films and films[item].title]

    def _search(self, text: str) -> list[FilmDescription]:
        items = self._get(
            settings.WIKIDATA_API_URL,
            {"action": "query", "list": "search", "format": "json"}
            | {"srsearch": text, "srlimit": str(_SEARCH_RESULTS), "srprop": ""},
            lambda reply: [_item(hit["title"]) for hit in reply["query"]["search"]],
        )
        return self.describe(items or [])

    def _query(self, sparql: str, read: Callable[[list[Row]], T]) -> T:
        def read_reply(reply: Any) -> T:
            rows = reply["results"]["bindings"]
            return read([{name: cell["value"] for name, cell in row.items()} for row in rows])

        found = self._get(settings.WIKIDATA_QUERY_URL, {"query": sparql}, read_reply)
        if found is None:
            raise self._rest("has no query service at its usual address")
        return found


def _item(address: str) -> str:
    item = address.rpartition("/")[2]
    if not _ITEM.fullmatch(item):
        raise ValueError("Not an item.")
    return item


def _read_films(rows: list[Row]) -> dict[str, FilmDescription]:
    facts: defaultdict[str, defaultdict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    for row in sorted(rows, key=lambda row: row["value"]):
        facts[_item(row["film"])][row["fact"]].append(row["value"])
    return {item: _describe(its_facts) for item, its_facts in facts.items()}


def _describe(facts: defaultdict[str, list[str]]) -> FilmDescription:
    def numbers(fact: str, pattern: str = r"\+?([0-9]+)") -> list[int]:
        # A value that Wikidata marks as unknown comes as an address, and does not match.
        return [int(found[1]) for value in facts[fact] if (found := re.match(pattern, value))]

    titles = [*facts["title"], *facts["name"]]
    originals = [title for title in facts["original"] if not title.startswith("http://")]
    return FilmDescription(
        title=next(iter(titles), ""),
        original_title=next(iter(originals), ""),
        other_titles=(*titles, *originals),
        year=min(numbers("date"), default=None),
        runtime=round(min(numbers("seconds"), default=0) / 60),
        directors=tuple(facts["director"]),
        genre_mask=genre_mask("|".join(facts["genre"])),
        imdb_id=next((value for value in facts["imdb"] if value.startswith("tt")), ""),
        tmdb_id=min(numbers("tmdb"), default=None),
        fame=min([*numbers("links"), _MAX_FAME]) if facts["links"] else 0,
    )
