"""The three syntaxes. In each, the same triples in the same order always give the same bytes."""

import json
from collections.abc import Iterable
from io import BytesIO

from rdflib import Graph, Literal, URIRef
from rdflib.plugins.serializers.jsonld import from_rdf
from rdflib.plugins.serializers.turtle import TurtleSerializer
from rdflib.term import Node

from filmtrust.rdf.vocabularies import PREFIXES

Triple = tuple[URIRef, URIRef, URIRef | Literal]

MEDIA_TYPES = {"rdf": "application/rdf+xml", "ttl": "text/turtle", "jsonld": "application/ld+json"}

_VOCABULARIES = tuple(PREFIXES.values())


def serialise(triples: Iterable[Triple], extension: str) -> str:
    # This store keeps the order of insertion. The default one's order differs between processes.
    graph = Graph(store="SimpleMemory", bind_namespaces="none")
    for prefix, address in PREFIXES.items():
        graph.bind(prefix, address)
    for triple in triples:
        graph.add(triple)
    return {"rdf": _xml, "ttl": _turtle, "jsonld": _json_ld}[extension](graph)


def _xml(graph: Graph) -> str:
    return graph.serialize(format="xml")


class _Turtle(TurtleSerializer):
    """Shortens only vocabulary. rdflib takes quadratic time to find that the rest has no prefix."""

    def get_pname(self, uri: Node, gen_prefix: bool = True) -> str | None:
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
