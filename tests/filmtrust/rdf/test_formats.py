import json
import os
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rdflib import Graph

from accounts.models import Member
from common.text import without_control_characters
from filmtrust.rdf.descriptions import Describer
from filmtrust.rdf.formats import MEDIA_TYPES, serialise
from filmtrust.rdf.vocabularies import SCHEMA

AWKWARD = st.sampled_from([*"\"'\\\n\r\t <>&\x00\x0b\x85\u2028\uffff😀", '"""', "]]>", "\\u0041"])

WRITE_EVERY_SYNTAX = """
from rdflib import Literal, URIRef
from filmtrust.rdf.formats import MEDIA_TYPES, serialise
from filmtrust.rdf.vocabularies import FOAF, RDF, REV, SCHEMA
things = [URIRef(f"http://club.test/{number}") for number in range(9)]
triples = [(a, p, b) for a in things for b in things for p in (FOAF.knows, SCHEMA.follows)]
triples += [(a, RDF.type, kind) for a in things for kind in (REV.Review, SCHEMA.Review)]
triples += [(a, REV.text, Literal(text)) for a in things for text in "abc"]
print([serialise(triples, extension) for extension in MEDIA_TYPES])
"""


@pytest.mark.parametrize("extension", MEDIA_TYPES)
@settings(max_examples=150)
@given(st.lists(AWKWARD | st.characters(), min_size=1, max_size=8).map("".join))
def test_any_text_stays_text(extension, bio):
    triples = list(Describer("http://club.test").profile(Member(username="a.", bio=bio)))
    graph = Graph().parse(data=serialise(triples, extension), format=MEDIA_TYPES[extension])
    assert set(graph) == set(triples)
    assert str(next(graph.objects(None, SCHEMA.description))) == without_control_characters(bio)


def test_every_process_writes_the_same_bytes():
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", WRITE_EVERY_SYNTAX], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in "123"
    }
    assert len(outputs) == 1


def test_json_ld_carries_its_own_context():
    triples = Describer("http://club.test").profile(Member(username="alice"))
    assert json.loads(serialise(triples, "jsonld"))["@context"]["schema"] == "http://schema.org/"


def test_turtle_starts_with_what_the_document_is_about():
    describe, zoe = Describer("http://club.test"), Member(username="zoe")
    triples = [*describe.profile(zoe), *describe.friendship(zoe, Member(username="abe"))]
    turtle = serialise(triples, "ttl")
    assert turtle.index('"zoe"') < turtle.index('"abe"')
