"""Stand-ins for TMDB and Wikidata, served on loopback. Their films are invented."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from rdflib import Graph

from movies.catalogue.loading import choose_sources
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata

PREFIXES = """
PREFIX wd: <http://www.wikidata.org/entity/>
PREFIX wdt: <http://www.wikidata.org/prop/direct/>
PREFIX p: <http://www.wikidata.org/prop/>
PREFIX psn: <http://www.wikidata.org/prop/statement/value-normalized/>
PREFIX wikibase: <http://wikiba.se/ontology#>
PREFIX rdfs: <http://www.w3.org/2000/01/rdf-schema#>
PREFIX xsd: <http://www.w3.org/2001/XMLSchema#>
"""
ITEMS = """
wd:Q1 rdfs:label "Harbour"@en, "Le Port"@fr ; wdt:P1476 "Hamnen"@sv ; wikibase:sitelinks 50 ;
    wdt:P577 "2016-03-01T00:00:00Z"^^xsd:dateTime, "2015-01-01T00:00:00Z"^^xsd:dateTime ;
    wdt:P345 "tt0000011" ; wdt:P4947 "1" ; wdt:P57 wd:Q10, wd:Q11 ; wdt:P136 wd:Q20 ;
    p:P2047 [ psn:P2047 [ wikibase:quantityAmount 5400.0 ] ] .
wd:Q2 rdfs:label "Harbour Lights"@mul ; wdt:P4947 "2" ; wikibase:sitelinks 45 ;
    wdt:P577 <http://www.wikidata.org/.well-known/genid/1982> .
wd:Q3 rdfs:label "Jaws"@en ; wdt:P4947 "3" ; wdt:P345 "tt0000033" ; wikibase:sitelinks 5 ;
    wdt:P577 "1975-06-20T00:00:00Z"^^xsd:dateTime .
wd:Q4 rdfs:label "Obscure"@en ; wdt:P4947 "4" ; wikibase:sitelinks 1 .
wd:Q5 wdt:P4947 "5" ; wikibase:sitelinks 6 .
wd:Q10 rdfs:label "Ann Berg"@en, "Anna Berg"@mul .
wd:Q11 rdfs:label "Bo Ek"@mul .
wd:Q20 rdfs:label "romantic comedy film"@en .
"""
GRAPH = Graph().parse(data=PREFIXES + ITEMS, format="turtle")


def movie(tmdb_id, title, release_date, **fields):
    return {
        "id": tmdb_id,
        "title": title,
        "release_date": release_date,
        "poster_path": None,
    } | fields


HARBOUR = movie(
    1,
    "Harbour",
    "2015-05-01",
    original_title="Hamnen",
    imdb_id="tt0000011",
    runtime=90,
    overview="Boats\x00 come and go.",
    poster_path="/harbour.jpg",
    genres=[{"id": 878, "name": "Science Fiction"}],
    credits={
        "cast": [{"name": "Cy Dahl"}],
        "crew": [{"name": "Ann Berg", "job": "Director"}, {"name": "Bo Ek", "job": "Editor"}],
    },
)


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.movies = [HARBOUR, movie(2, "Harbour Lights", "")]
        self.page_size = 20
        self.requests = []
        self.faults = []  # Each replaces one reply: "silent", "trickle" or (status, body, headers).

    def answer(self, path, asked):
        match path.strip("/").split("/"):
            case ["sparql"]:
                return json.loads(GRAPH.query(PREFIXES + asked["query"]).serialize(format="json"))
            case ["api.php"]:
                return self.search_items(*asked["srsearch"].split("haswbstatement:"))
            case ["3", "search", "movie"]:
                return self.search_movies(asked)
            case ["3", "find", imdb_id]:
                found = [brief(each) for each in self.movies if each.get("imdb_id") == imdb_id]
                return {"movie_results": found, "tv_results": []}
            case ["3", "movie", tmdb_id]:
                bare = {"credits": {"cast": [], "crew": []}}
                return next(
                    (bare | each for each in self.movies if str(each["id"]) == tmdb_id), None
                )

    def search_items(self, text, statement):
        name, _, value = statement.partition("=")
        items = {
            str(item).rpartition("/")[2]
            for item, predicate, found in GRAPH
            if predicate.endswith(f"/{name}")
            and value in ("", str(found))
            and any(text.strip() in each.lower() for each in GRAPH.objects(item))
        }
        return {"query": {"search": [{"title": item} for item in sorted(items)]}}

    def search_movies(self, asked):
        found = [
            brief(each)
            for each in self.movies
            if asked["query"].lower() in each["title"].lower()
            and each["release_date"].startswith(asked.get("primary_release_year", ""))
        ]
        start = (int(asked.get("page", 1)) - 1) * self.page_size
        pages = -(-len(found) // self.page_size)
        return {"results": found[start : start + self.page_size], "total_pages": pages}


def brief(full):
    return {name: full.get(name) for name in ("id", "title", "original_title", "release_date")}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self)
        address = urlsplit(self.path)
        match self.server.faults.pop(0) if self.server.faults else None:
            case "silent":
                self.rfile.read(1)  # Returns when the client gives up.
            case "trickle":
                self.trickle()
            case (status, body, headers):
                self.reply(status, body, headers)
            case None:
                answer = self.server.answer(address.path, dict(parse_qsl(address.query)))
                self.reply(404 if answer is None else 200, json.dumps(answer), {})

    def reply(self, status, body, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body.encode())

    def trickle(self):
        self.reply(200, "", {})
        for _ in range(200):
            time.sleep(0.02)
            try:
                self.wfile.write(b" ")
            except OSError:
                return

    def log_message(self, *args):
        pass


@pytest.fixture
def services(db, settings, monkeypatch):
    """Both stand-ins. A test still has to turn a source on."""
    with Services() as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        address = f"http://127.0.0.1:{server.server_port}"
        settings.TMDB_API_URL = f"{address}/3"
        settings.WIKIDATA_API_URL = f"{address}/api.php"
        settings.WIKIDATA_QUERY_URL = f"{address}/sparql"
        for service in (Tmdb, Wikidata):
            monkeypatch.setattr(service, "seconds_between_films", 0)
        yield server
        server.shutdown()


@pytest.fixture
def tmdb_on(services, settings):
    settings.TMDB_TOKEN = "test-token"
    return services


@pytest.fixture
def wikidata_on(services):
    choose_sources(uses_wikidata=True, contact="club@example.org")
    return services
