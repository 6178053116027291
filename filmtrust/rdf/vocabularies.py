"""The terms that documents use. Each is made once here, since large documents repeat them."""

from functools import cache

from rdflib import URIRef

PREFIXES: dict[str, str] = {}


class Vocabulary:
    def __init__(self, prefix: str, address: str) -> None:
        PREFIXES[prefix] = self._address = address

    def __getattr__(self, name: str) -> URIRef:
        return _term(self._address + name)


_term = cache(URIRef)

FOAF = Vocabulary("foaf", "http://xmlns.com/foaf/0.1/")
RDF = Vocabulary("rdf", "http://www.w3.org/1999/02/22-rdf-syntax-ns#")
RDFS = Vocabulary("rdfs", "http://www.w3.org/2000/01/rdf-schema#")
REV = Vocabulary("rev", "http://purl.org/stuff/rev#")
SCHEMA = Vocabulary("schema", "http://schema.org/")
TRUST = Vocabulary("trust", "http://trust.mindswap.org/ont/trust.owl#")
XSD = Vocabulary("xsd", "http://www.w3.org/2001/XMLSchema#")
