"""Stand-ins for TMDB and Wikidata, served on loopback. Their films are invented."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from rdflib import Graph, Literal, URIRef

from movies.catalogue.source_settings import choose_sources
from movies.catalogue.sources.tmdb import Tmdb
from movies.catalogue.sources.wikidata import Wikidata, WikidataQueries

V3_KEY = "0123456789abcdef" * 2


def statement(value, rank="normal"):
    snak = {"snaktype": "value", "datavalue": {"value": value}}
    return {"mainsnak": snak if value else {"snaktype": "somevalue"}, "rank": rank}


def item(labels, sitelinks=0, **properties):
    """An entity in the Action API's JSON. A value is a statement, an item's id, or plain."""

    def as_statement(value):
        if isinstance(value, dict) and "mainsnak" in value:
            return value
        return statement({"id": value} if str(value).startswith("Q") else value)

    return {
        "labels": {language: {"value": text} for language, text in labels.items()},
        "sitelinks": {f"wiki{number}": {} for number in range(sitelinks)},
        "claims": {name: list(map(as_statement, values)) for name, values in properties.items()},
    }


def date(year, precision=9):
    return {"time": f"+{year}-00-00T00:00:00Z", "precision": precision}


def duration(amount, unit="Q7727"):
    return {"amount": f"+{amount}", "unit": f"http://www.wikidata.org/entity/{unit}"}


ITEMS = {
    "Q1": item(
        {"en": "Harbour", "fr": "Le Port", "de": "Der Hafen", "it": "Il porto"},
        50,
        P1476=[{"text": "Hamnen", "language": "sv"}],
        P577=[date(2016, 11), date(2015)],
        P345=["tt0000011"],
        P4947=["1"],
        P57=["Q10", "Q11"],
        P161=["Q12"],
        P136=["Q20"],
        P2047=[duration(5400, "Q11574")],
        P495=["Q30"],
        P364=["Q40"],
    ),
    "Q2": item({"mul": "Harbour Lights"}, 45, P4947=["2"], P577=[None]),
    "Q3": item({"en": "Jaws"}, 5, P4947=["3"], P345=["tt0000033"], P577=[date(1975, 11)]),
    "Q4": item({"en": "Obscure"}, 1, P4947=["4"]),
    "Q5": item({}, 6, P4947=["5"]),
    "Q10": item({"en": "Ann Berg", "mul": "Anna Berg"}),
    "Q11": item({"mul": "Bo Ek"}),
    "Q12": item({"en": "Cy Dahl"}),
    "Q20": item({"en": "romantic comedy film"}),
    "Q30": item({"en": "Sweden"}, P297=["SE"]),
    "Q40": item({"en": "Swedish"}, P218=["sv"]),
}


def values_of(entity, name):
    """Of any rank, as Wikidata's search has them."""
    snaks = (each["mainsnak"] for each in entity["claims"].get(name, []))
    return [snak["datavalue"]["value"] for snak in snaks if "datavalue" in snak]


def translation(language, country, title):
    return {"iso_639_1": language, "iso_3166_1": country, "data": {"title": title}}


def video(key, kind="Trailer", **fields):
    return {"key": key, "type": kind, "site": "YouTube"} | fields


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
    origin_country=["SE"],
    original_language="sv",
    vote_count=300,
    translations={
        "translations": [
            translation("es", "ES", "El puerto"),
            translation("es", "MX", "La bahía"),
            translation("de", "DE", ""),
            translation("it", "IT", "Il porto"),
        ]
    },
    videos={"results": [video("a", "Clip"), video("fan"), video("real", official=True)]},
    credits={
        "cast": [{"name": "Cy Dahl"}],
        "crew": [{"name": "Ann Berg", "job": "Director"}, {"name": "Bo Ek", "job": "Editor"}],
    },
) | {
    "watch/providers": {
        "results": {
            "DE": {"flatrate": [{"provider_name": "Strom"}], "rent": [{"provider_name": "Leih"}]},
            "GB": {"ads": [{"provider_name": "Telly"}]},
        }
    }
}
APPENDED = {"credits", "translations", "videos", "watch/providers"}


class Services(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.movies = [HARBOUR, movie(2, "Harbour Lights", "")]
        self.items = dict(ITEMS)
        self.page_size = 20
        self.requests = []
        self.faults = []  # Each replaces one reply: "silent", "trickle" or (status, body, headers).

    def answer(self, path, asked):
        match path.strip("/").split("/"):
            case ["sparql"]:
                return json.loads(self.graph().query(asked["query"]).serialize(format="json"))
            case ["api.php"]:
                return self.act(asked)
            case ["3", "authentication"]:
                return {"success": True}
            case ["3", "search", "movie"]:
                return self.search_movies(asked)
            case ["3", "find", imdb_id]:
                found = [brief(each) for each in self.movies if each.get("imdb_id") == imdb_id]
                return {"movie_results": found, "tv_results": []}
            case ["3", "movie", tmdb_id]:
                unasked = APPENDED - set(asked["append_to_response"].split(","))
                found = next((each for each in self.movies if str(each["id"]) == tmdb_id), None)
                return found and {name: found[name] for name in found.keys() - unasked}

    def graph(self):
        graph = Graph(bind_namespaces="none")
        for name, entity in self.items.items():
            film = URIRef(f"http://www.wikidata.org/entity/{name}")
            links = Literal(len(entity["sitelinks"]))
            graph.add((film, URIRef("http://wikiba.se/ontology#sitelinks"), links))
            for value in values_of(entity, "P4947"):
                graph.add(
                    (film, URIRef("http://www.wikidata.org/prop/direct/P4947"), Literal(value))
                )
        return graph

    def act(self, asked):
        match asked["action"]:
            case "query" if len(asked["srsearch"]) <= 300:
                return self.search_items(*asked["srsearch"].split("haswbstatement:"))
            case "wbgetclaims":
                return {"claims": self.items[asked["entity"]]["claims"]}
            case "wbgetentities" if len(names := asked["ids"].split("|")) <= 50:
                return {"entities": {name: self.entity(name, asked) for name in names}}
        return {"error": {"code": "invalid"}}

    def entity(self, name, asked):
        if name not in self.items:
            return {"id": name, "missing": ""}
        parts = {part: self.items[name][part] for part in asked["props"].split("|")}
        languages = parts["labels"].keys() & asked["languages"].split("|")
        return parts | {"labels": {language: parts["labels"][language] for language in languages}}

    def search_items(self, text, statements):
        wanted = [each.partition("=") for each in statements.split("|")]
        found = [
            {"title": name}
            for name, entity in self.items.items()
            if text.strip() in str(entity["labels"]).lower()
            and any(
                value in ("", had) for key, _, value in wanted for had in values_of(entity, key)
            )
        ]
        return {"query": {"search": found}}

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
        asked = dict(parse_qsl(address.query))
        match self.server.faults.pop(0) if self.server.faults else None:
            case "silent":
                self.rfile.read(1)  # Returns when the client gives up.
            case "trickle":
                self.trickle()
            case (status, body, headers):
                self.reply(status, body, headers)
            case None if address.path.startswith("/3/") and not self.has_key(asked):
                self.reply(401, '{"success": false}', {})
            case None:
                answer = self.server.answer(address.path, asked)
                self.reply(404 if answer is None else 200, json.dumps(answer), {})

    def has_key(self, asked):
        return (
            asked.get("api_key") == V3_KEY or self.headers["Authorization"] == "Bearer test-token"
        )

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
        for service in (Tmdb, Wikidata, WikidataQueries):
            monkeypatch.setattr(service, "seconds_between_requests", 0)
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
