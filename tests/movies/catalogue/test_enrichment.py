from datetime import timedelta

from django.core.cache import cache
from django.utils import timezone

from movies.catalogue.enrichment import enrich_some_films
from movies.catalogue.search import search_films
from movies.catalogue.tmdb_terms import remove_old_tmdb_data
from movies.models import Film
from tests.cast import film, rate
from tests.movies.catalogue.services import movie


def filled(target):
    while enrich_some_films() == 0:
        pass
    target.refresh_from_db()
    return target


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def test_nothing_is_asked_until_a_source_is_on(services):
    film("Harbour", 2015, checked=False)
    assert enrich_some_films() is None
    assert services.requests == []


def test_wikidata_fills_in_members_films(wikidata_on, jaws):
    harbour = filled(film("Harbour", 2015, checked=False))
    assert (harbour.directors, harbour.checked) == (["Ann Berg", "Bo Ek"], True)
    assert search_films("der hafen") == [harbour]


def test_wikidata_is_asked_by_id_and_about_the_clubs_films_first(wikidata_on, alice):
    Film.objects.bulk_create(Film(title=f"Hit {n}", tmdb_id=100 + n, fame=99) for n in range(60))
    harbour = film("Harbour", 2015, imdb_id="tt0000011")
    rate(alice, harbour, 3, only_me=True)
    assert enrich_some_films() == 0
    harbour.refresh_from_db()
    assert (harbour.directors, harbour.runtime) == (["Ann Berg", "Bo Ek"], 90)
    assert Film.objects.exclude(wikidata_due_at=None).get() == harbour
    wikidata_on.requests.clear()
    filled(harbour)
    assert len(wikidata_on.requests) == 4  # Sixteen of the sixty in each.


def test_being_asked_to_slow_down_costs_no_film_its_turn(wikidata_on):
    harbour = film("Harbour", 2015, imdb_id="tt0000011")
    wikidata_on.faults.append((429, "", {"Retry-After": "5"}))
    assert enrich_some_films() == 5
    cache.clear()
    assert filled(harbour).runtime == 90


def test_tmdb_brings_a_poster_a_synopsis_and_a_cast(tmdb_on):
    harbour = filled(film("Harbour", 2015))
    assert (harbour.poster_path, harbour.cast) == ("/harbour.jpg", ["Cy Dahl"])
    assert (harbour.synopsis, harbour.imdb_id, harbour.tmdb_id) == (
        "Boats come and go.",
        "tt0000011",
        1,
    )


def test_a_dead_tmdb_id_falls_back_on_the_imdb_id(tmdb_on):
    assert filled(film("Hamn", 2015, imdb_id="tt0000011", tmdb_id=99)).poster_path


def test_it_never_guesses(tmdb_on):
    tmdb_on.movies.append(movie(3, "Harbour", "2015-09-09"))
    assert filled(film("Harbour", 2015)).tmdb_id is None


def test_a_members_false_id_brings_no_other_films_details(tmdb_on, wikidata_on):
    junk = filled(film("Junk", 2015, imdb_id="tt0000011", tmdb_id=1, checked=False))
    assert (junk.poster_path, junk.directors, junk.checked) == ("", [], False)


def test_a_film_on_which_the_service_fails_does_not_block_the_rest(tmdb_on):
    film("Cursed", 2015)
    harbour = film("Harbour", 2015)
    tmdb_on.faults.append((500, "", {}))
    assert enrich_some_films() == 60
    assert enrich_some_films() > 0
    assert len(tmdb_on.requests) == 1
    cache.clear()
    assert filled(harbour).poster_path


def test_tmdb_data_is_refreshed_and_goes_if_tmdb_has_dropped_the_film(tmdb_on):
    old = {"synopsis": "Old.", "tmdb_due_at": days_ago(1), "tmdb_fetched_at": days_ago(151)}
    harbour, dropped = film("Harbour", 2015, tmdb_id=1, **old), film("Gone", tmdb_id=99, **old)
    assert (filled(harbour).synopsis, filled(dropped).synopsis) == ("Boats come and go.", "")


def test_tmdb_data_is_never_kept_for_six_months_or_without_a_token(tmdb_on, settings):
    for days in (1, 180):
        film("Harbour", synopsis=f"{days} days old", tmdb_fetched_at=days_ago(days))
    kept = Film.objects.exclude(synopsis="").values_list("synopsis", flat=True)
    remove_old_tmdb_data()
    assert list(kept.all()) == ["1 days old"]
    settings.TMDB_TOKEN = ""
    remove_old_tmdb_data()
    assert not kept.exists()
