import gzip
from decimal import Decimal

import pytest
from rdflib import BNode, Dataset, Graph, URIRef

from filmtrust.rdf.documents import REVIEWS_PER_PAGE
from filmtrust.rdf.formats import MEDIA_TYPES
from filmtrust.rdf.vocabularies import FOAF, PREFIXES, RDF, RDFS, REV, SCHEMA, TRUST
from movies.genres import Genre
from movies.reviews import write_review
from social.friendships import block, set_trust
from tests import cast
from tests.filmtrust.rdf.reading import SITE, fetch, person

pytestmark = pytest.mark.django_db


@pytest.fixture
def pat(alice, jaws):
    """A public member with a little of everything. Whatever must stay out says "secret"."""
    pat = cast.member("pat", is_public=True, bio="Sharks\x0b.", email="secret@club.test")
    amelie = cast.film(
        "Amélie",
        2001,
        original_title="Le Fabuleux Destin",
        directors=["Jean-Pierre Jeunet"],
        runtime=122,
        imdb_id="tt0211915",
        genre_mask=Genre.COMEDY,
        synopsis="secret",
        poster_path="/secret.jpg",
        cast=["secret"],
    )
    set_trust(pat, alice, 7)
    set_trust(pat, cast.member("quinn", is_public=True), 9)
    cast.rate(pat, jaws, 4)
    cast.rate(pat, amelie, 2.5)
    cast.rate(pat, cast.film("A secret film"), 1, only_me=True)
    write_review(pat, amelie, "Too <b>sweet</b>.")
    write_review(pat, amelie, "The secret ending.", spoiler=True)
    write_review(pat, amelie, "A secret thought.", only_me=True)
    write_review(alice, amelie, "For members.")
    return pat


@pytest.fixture
def stems(pat):
    film_id = pat.reviews.first().film_id
    return ["/members/pat/foaf.", f"/films/{film_id}/film.", "/settings/private-foaf."]


def test_a_profile_has_its_friends_ratings_and_reviews(client, pat, jaws):
    graph = fetch(client, "/members/pat/foaf.ttl")
    document = graph.value(None, RDF.type, FOAF.PersonalProfileDocument)
    assert graph.value(document, FOAF.primaryTopic) == person("pat")
    for link in (FOAF.knows, SCHEMA.follows):
        assert list(graph.objects(person("pat"), link)) == [person("quinn")]
    rating = graph.value(URIRef(f"{SITE}/films/{jaws.pk}/#film"), REV.hasReview)
    stars = graph.value(rating, SCHEMA.reviewRating)
    for node, terms in (
        (rating, [REV.minRating, REV.rating, REV.maxRating]),
        (stars, [SCHEMA.worstRating, SCHEMA.ratingValue, SCHEMA.bestRating]),
    ):
        assert [graph.value(node, term).value for term in terms] == [Decimal("0.5"), 4, 4]
    [(review, text)] = graph.subject_objects(REV.text)
    assert (str(text), graph.value(review, REV.rating).value) == ("Too <b>sweet</b>.", 2.5)


def test_a_public_document_is_the_visitors_whoever_downloads_it(client, pat, alice):
    film = alice.reviews.get().film
    for address in ("/members/pat/foaf.rdf", f"/films/{film.pk}/film.ttl"):
        copies = {cast.signed_in(reader).get(address).text for reader in (pat, alice)}
        assert copies == {client.get(address).text}
    private = fetch(cast.signed_in(pat), "/settings/private-foaf.ttl")
    assert set(private.objects(person("pat"), FOAF.knows)) == {person("alice"), person("quinn")}


def test_every_reader_is_told_not_to_publish_a_members_only_foaf(pat, alice):
    for reader in map(cast.signed_in, (pat, alice)):
        assert "Don’t publish it" in reader.get("/members/alice/").text
        assert "Don’t publish it" not in reader.get("/members/pat/").text


def test_the_three_syntaxes_give_one_graph(pat, stems):
    client = cast.signed_in(pat)
    for stem in stems:
        first, *others = (set(fetch(client, stem + extension)) for extension in MEDIA_TYPES)
        assert others == [first, first]
        assert not any(isinstance(term, BNode) for triple in first for term in triple)


def test_every_term_is_in_its_vocabulary(pat, stems, public_data):
    folder = public_data / "vocab"
    quads = (folder / "rev.nq").read_bytes() + gzip.decompress(
        (folder / "schema.nq.gz").read_bytes()
    )
    known = set(Dataset(default_union=True).parse(data=quads, format="nquads").subjects())
    known |= set(Graph().parse(folder / "foaf-0.99.rdf").subjects())
    client = cast.signed_in(pat)
    terms = {term for stem in stems for triple in fetch(client, stem + "ttl") for term in triple}
    checked = tuple(PREFIXES[prefix] for prefix in ("foaf", "rev", "schema"))
    used = {term for term in terms if str(term).startswith(checked)}
    assert len(used) > 35
    assert used - known == set()


def test_even_the_owner_gets_no_address_spoiler_only_me_entry_or_tmdb_text(pat, stems):
    for stem in stems:
        text = cast.signed_in(pat).get(stem + "ttl").text
        assert "secret" not in text
        assert "mbox" not in text


def test_an_only_me_rating_is_not_put_on_a_shared_review(client, pat, stems):
    cast.rate(pat, pat.reviews.first().film, 2.5, only_me=True)
    for stem in stems[:2]:
        assert "2.5" not in client.get(stem + "ttl").text


def test_visitors_and_blocked_members_learn_nothing_of_a_member(client, alice, bob, stems):
    assert "alice" in cast.signed_in(bob).get("/members/alice/foaf.ttl").text
    block(alice, bob)
    for viewer in (client, cast.signed_in(bob)):
        assert viewer.get("/members/alice/foaf.rdf").status_code == 404
        for stem in stems[:2]:
            assert "alice" not in viewer.get(stem + "ttl").text.lower()


def test_a_block_hides_a_public_members_review_from_a_films_document(pat, bob, stems):
    assert "sweet" in cast.signed_in(bob).get(stems[1] + "ttl").text
    block(pat, bob)
    assert "sweet" not in cast.signed_in(bob).get(stems[1] + "ttl").text


def test_trust_values_are_in_their_givers_private_download_alone(pat, alice):
    def trust(viewer, url):
        graph = fetch(cast.signed_in(viewer), url)
        return {
            graph.value(each, TRUST.trustedPerson): value.value
            for each, value in graph.subject_objects(TRUST.trustValue)
        }

    assert trust(pat, "/settings/private-foaf.rdf") == {person("alice"): 7, person("quinn"): 9}
    assert trust(pat, "/members/pat/foaf.rdf") == {}
    assert trust(alice, "/settings/private-foaf.rdf") == {}


def test_a_crawler_walks_the_public_network_from_one_profile(client, pat, alice, jaws):
    quinn = pat.friendships.get(friend__username="quinn").friend
    far, critic, beyond = (
        cast.member(name, is_public=True) for name in ("far", "critic", "beyond")
    )
    set_trust(quinn, far, 5)
    set_trust(far, pat, 5)
    set_trust(alice, beyond, 5)
    write_review(critic, jaws, "Only on the second page.")
    for number in range(REVIEWS_PER_PAGE):
        write_review(far, jaws, f"Viewing {number}.")

    graph = fetch(client, "/members/pat/", accept="application/rdf+xml")
    fetched = set()
    while waiting := set(graph.objects(None, RDFS.seeAlso)) - fetched:
        for link in waiting:
            graph += fetch(client, str(link))
        fetched |= waiting

    profiles = graph.subjects(RDF.type, FOAF.PersonalProfileDocument)
    found = {graph.value(profile, FOAF.primaryTopic) for profile in profiles}
    assert found == {person(name) for name in ("pat", "quinn", "far", "critic")}
    assert "alice" not in graph.serialize().lower()


@pytest.mark.parametrize("stem", ["/members/pat/foaf.", "/settings/private-foaf."])
def test_the_pages_of_a_long_history_add_up_to_the_whole(pat, jaws, monkeypatch, stem):
    client = cast.signed_in(pat)
    set_trust(pat, cast.member("robin", is_public=True), 5)
    for number in range(3):
        cast.rate(pat, cast.film(f"Film {number}"), 3)
    whole = fetch(client, f"{stem}ttl")
    for name in ("FRIENDS", "RATINGS", "REVIEWS"):
        monkeypatch.setattr(f"filmtrust.rdf.documents.{name}_PER_PAGE", 1)

    pages, address = [], URIRef(f"{SITE}{stem}rdf")
    while address:
        pages.append(fetch(client, str(address)))
        address = pages[-1].value(address, RDFS.seeAlso)

    assert [len(set(page.subjects(RDF.type, REV.Review))) for page in pages] == [2, 2, 1, 1]
    found = {triple for page in pages for triple in page}
    assert {triple for triple in found if "?page=" not in "".join(triple)} == set(whole)
    assert client.get(f"{stem}rdf?page=5").status_code == 404


def test_queries_do_not_grow_with_a_document(client, pat, jaws, django_assert_num_queries):
    for number in range(10):
        friend, film = cast.member(f"m{number}", is_public=True), cast.film(f"Film {number}")
        set_trust(pat, friend, 5)
        cast.rate(pat, film, 3)
        write_review(pat, film, "Good.")
        write_review(friend, jaws, "Good.")
    with django_assert_num_queries(6):
        client.get("/members/pat/foaf.rdf")
    with django_assert_num_queries(4):
        client.get(f"/films/{jaws.pk}/film.rdf")
