import io
import re
import zipfile

import numpy as np
import pytest

from filmtrust.export.archive import write_export
from filmtrust.moderation.removals import remove_post
from movies.catalogue.descriptions import FilmDescription
from movies.catalogue.enrichment import enrich_some_films
from movies.catalogue.external_search import add_offered_film, search_source
from movies.catalogue.facts import Source
from movies.catalogue.search import search_films
from movies.catalogue.tmdb_terms import remove_old_tmdb_data
from movies.catalogue.writes import add_from_source
from movies.conversation import add_comment, like_review
from movies.models import Film
from movies.reviews import write_review
from recommend.film_facts import described_films, site_films
from tests.cast import rate, signed_in

YEAR = r'[,"(]2015[,")\r]'  # As a field, since an id or a time may hold the same digits.
FROM_TMDB = ("Ann Berg", "Hamnen", "Science fiction", "PT90M", YEAR)


@pytest.fixture
def harbour(tmdb_on, alice):
    (film,) = add_from_source([FilmDescription("Harbour", 2014, tmdb_id=1)], Source.MOVIELENS)
    rate(alice, film, 3)
    enrich_some_films()
    film.refresh_from_db()
    assert (film.year, film.directors) == (2015, ["Ann Berg"])
    return film


def test_plain_facts_go_with_the_key_and_come_back_with_it(harbour, settings):
    settings.TMDB_TOKEN = ""
    remove_old_tmdb_data()
    row = Film.objects.values().get()
    assert (row["year"], row["runtime"], row["poster_path"]) == (2014, None, "")
    assert "Ann Berg" not in str(row)
    assert search_films("el puerto") == []
    settings.TMDB_TOKEN = "test-token"
    enrich_some_films()
    assert search_films("el puerto") == [harbour]


def test_facts_that_a_merge_left_undated_go_too(harbour):
    Film.objects.update(tmdb_fetched_at=None)
    remove_old_tmdb_data()
    assert Film.objects.get().directors == []


def test_a_film_added_from_its_search_keeps_only_its_name(tmdb_on, alice, settings):
    add_offered_film(search_source("harbour")[0][1], alice)
    settings.TMDB_TOKEN = ""
    remove_old_tmdb_data()
    assert Film.objects.values_list("title", "original_title").get() == ("Harbour", "")


def test_its_facts_are_in_no_rdf(harbour, alice):
    for address in (f"/films/{harbour.pk}/film.ttl", "/members/alice/foaf.ttl"):
        text = signed_in(alice).get(address).text
        assert "2014" in text
        assert [fact for fact in FROM_TMDB if re.search(fact, text)] == []


def test_its_facts_are_in_no_export(harbour, alice, bob, admin):
    review = write_review(bob, harbour, "Damp")
    add_comment(alice, review.pk, "Very")
    like_review(alice, review.pk)
    remove_post(admin, write_review(alice, harbour, "Rude"))
    write_export(alice, buffer := io.BytesIO())
    with zipfile.ZipFile(buffer) as archive:
        names = [name for name in archive.namelist() if name.endswith(".csv")]
        text = "".join(archive.read(name).decode() for name in names)
    assert text.count("Harbour,2014") >= 3
    assert [fact for fact in FROM_TMDB if re.search(fact, text)] == []


def test_its_facts_are_not_in_the_forecast(harbour):
    without = described_films({harbour.pk: FilmDescription("Harbour", 2014)})
    np.testing.assert_equal(site_films().facts._asdict(), without.facts._asdict())
