"""The three syntaxes. In each, the same triples in the same order always give the same bytes."""

import json
from collections.abc import Collection, Iterable, Iterator
from io import BytesIO
from typing import Any

from rdflib import Graph, Literal, URIRef
from rdflib.plugins.serializers.jsonld import from_rdf
from rdflib.plugins.serializers.turtle import TurtleSerializer
from rdflib.plugins.stores.memory import SimpleMemory
from rdflib.term import Node

from filmtrust.rdf.vocabularies import PREFIXES

Triple = tuple[URIRef, URIRef, URIRef | Literal]

MEDIA_TYPES = {"rdf": "application/rdf+xml", "ttl": "text/turtle", "jsonld": "application/ld+json"}

_VOCABULARIES = tuple(PREFIXES.values())


class _BySubject(SimpleMemory):
    """What the writers need, in the order given. rdflib's stores index each triple three ways."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        super().__init__()
        self._index: dict[Node, dict[Node, dict[Node, None]]] = {}
        for subject, predicate, value in triples:
            self._index.setdefault(subject, {}).setdefault(predicate, {})[value] = None

    def triples(self, triple_pattern: Any, context: Any = None) -> Iterator[Any]:
        subjects, predicates, values = triple_pattern
        for subject in _matching(self._index, subjects):
            properties = self._index[subject]
            for predicate in _matching(properties, predicates):
                for value in _matching(properties[predicate], values):
                    yield (subject, predicate, value), ()


def _matching(nodes: Collection[Node], wanted: Node | None) -> Collection[Node]:
    return nodes if wanted is None else [wanted] if wanted in nodes else []


def serialise(triples: Iterable[Triple], extension: str) -> str:
    graph = Graph(store=_BySubject(triples), bind_namespaces="none")
    for prefix, address in PREFIXES.items():
        graph.bind(prefix, address)
    return {"rdf": _xml, "ttl": _turtle, "jsonld": _json_ld}[extension](graph)


def _xml(graph: Graph) -> str:
    return graph.serialize(format="xml")


class _Turtle(TurtleSerializer):
    def orderSubjects(self) -> list[Node]:  # noqa: N802
        """As given, so that a document starts with what it is about."""
        return list(self._subjects)

    def get_pname(self, uri: Node, gen_prefix: bool = True) -> str | None:
        """Only vocabulary. rdflib takes quadratic time to find that the rest has no prefix."""
        is_term = str(uri).startswith(_VOCABULARIES)
        return super().get_pname(uri, gen_prefix) if is_term else None


def _turtle(graph: Graph) -> str:
    stream = BytesIO()
    _Turtle(graph).serialize(stream)
    return stream.getvalue().decode()


def _json_ld(graph: Graph) -> str:
    document = from_rdf(graph, PREFIXES)  # type: ignore[no-untyped-call]
    document["@graph"].sort(key=lambda node: node["@id"])
    return json.dumps({"@context": PREFIXES, "@graph": document["@graph"]}, ensure_ascii=False)
