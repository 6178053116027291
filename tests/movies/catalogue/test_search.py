import pytest

from movies.catalogue.browsing import browse
from movies.catalogue.search import film_ids_by_director, search_films
from movies.catalogue.starter import load_starter_films
from movies.catalogue.usage import give_access
from movies.catalogue.writes import edit_film
from movies.models import Film
from tests.cast import film

pytestmark = pytest.mark.django_db

FIRST_RESULTS = {
    "amelie": "Amélie (2001)",
    "godfather": "The Godfather (1972)",
    "Godfather, The": "The Godfather (1972)",
    "the godf": "The Godfather (1972)",
    "casablnca": "Casablanca (1942)",
    "shawshenk redemtion": "The Shawshank Redemption (1994)",
    "clokwork ora": "A Clockwork Orange (1971)",
    "lord of the rings two towers": "The Lord of the Rings: The Two Towers (2002)",
    "lord of teh rings king": "The Lord of the Rings: The Return of the King (2003)",
    "spiderman": "Spider-Man (2002)",
    "solaris 2002": "Solaris (2002)",
    "solaris tarkovsky": "Solaris (1972)",
    "СОЛЯРИС": "Solaris (1972)",
    "七人": "Seven Samurai (1954)",
    "haine": "La Haine (1995)",
    "avventura": "L'Avventura (1960)",
    "alien": "Alien (1979)",
    "m": "M (1931)",
    "kubrick the shining": "The Shining (1980)",
    "matrix the": "The Matrix (1999)",
    "godfather 2": "The Godfather Part II (1974)",
    "7 samurai": "Seven Samurai (1954)",
    "casblan": "Casablanca (1942)",
    "one flew over the cukoo": "One Flew Over the Cuckoo's Nest (1975)",
    "chytilova daisies": "Daisies (1966)",
    "Der Pate": "The Godfather (1972)",
    "Der Pate Teil 2": "The Godfather Part II (1974)",
    "koenig der loewen": "The Lion King (1994)",
    "doctor strangelove": "Dr. Strangelove (1964)",
    "lord of the rings": "The Lord of the Rings: The Fellowship of the Ring (2001)",
    "twenty eight days later": "28 Days Later (2002)",
    "rocky 1": "Rocky (1976)",
    "james bond skyfall": "Skyfall (2012)",
}


def test_search_forgives():
    load_starter_films()
    first = {query: "".join(map(str, search_films(query, limit=1))) for query in FIRST_RESULTS}
    assert first == FIRST_RESULTS


@pytest.mark.parametrize("query", ["", "  ", "%", "\x00", "zzzzqq", "jaws zzzzqq", "q " * 5000])
def test_nonsense_finds_nothing(jaws, query):
    assert search_films(query + "\x01") == []


def test_an_exact_title_is_not_crowded_out():
    Film.objects.bulk_create(Film(title=f"Love Story {n}", fame=9) for n in range(300))
    love = film("Love", 2015)
    assert search_films("love")[0] == love


def test_changes_show_in_the_next_search(jaws):
    assert search_films("harbour") == []
    (harbour,) = Film.objects.bulk_create([Film(title="Harbour")])
    assert search_films("harbour") == [harbour]
    edit_film(jaws.pk, title="Teeth")
    assert (search_films("teeth"), search_films("jaws")) == ([jaws], [])
    harbour.delete()
    assert search_films("harbour") == []


def test_a_catalogue_restored_from_the_past_is_searched(jaws):
    assert search_films("jaws") == [jaws]
    Film.objects.all().delete()
    restored = film("Harbour", 2015, pk=jaws.pk, revision=1)
    assert search_films("harbour") == [restored]


def test_a_directors_name_must_be_whole():
    ozu = film("Late Spring", 1949, directors=["Yasujirō Ozu"])
    film("Yasujiro Ozu", 2000, directors=["Yasujiro Other", "Ann Ozu"])
    assert film_ids_by_director("yasujiro ozu") == [ozu.pk]


def test_fame_outweighs_a_slightly_better_fit():
    obscure, famous = film("Momento", 2011), film("Memento", 2000, fame=90)
    assert search_films("momento") == [famous, obscure]
    assert search_films("memento") == [famous]


def test_a_whole_title_is_never_far_below_famous_films():
    Film.objects.bulk_create(Film(title=f"Love Story {n}", fame=120) for n in range(30))
    love = film("Love", 2015)
    assert search_films("love")[3] == love


def test_the_clubs_ratings_count_as_fame():
    film("Harbour", 1990, fame=20)
    ours = film("Harbour", 2015, rating_count=3)
    assert search_films("harbour")[0] == ours


@pytest.mark.parametrize(
    "query",
    [
        "tt0073195",
        " TT73195 ",
        "https://m.imdb.com/de/title/tt0073195/?ref_=fn_al_tt_1",
        "https://www.themoviedb.org/movie/578-jaws?language=de",
        "tmdb:578",
        "578",
        "https://boxd.it/29V4",
    ],
)
def test_an_id_or_an_address_finds_its_film(query):
    film("Other", imdb_id="tt0000578", tmdb_id=73195)
    jaws = film("Jaws", imdb_id="tt0073195", tmdb_id=578, letterboxd_uri="https://boxd.it/29V4")
    assert search_films(query) == [jaws]


@pytest.mark.parametrize("query", ["tt0000000", "tmdb 9999999999", "9" * 200, "tt9999999"])
def test_an_id_that_names_no_film_finds_nothing(jaws, query):
    assert search_films(query) == []


def test_a_private_film_changes_nobody_elses_results(alice, bob):
    public = film("Harbor", 1990)
    private = film("Harbour", 2015, imdb_id="tt0000011", private=True)
    give_access([(private.pk, alice.pk)])
    assert search_films("harbour", alice) == search_films("tt0000011", alice) == [private]
    assert search_films("harbour", bob) == search_films("harbour") == [public]
    assert search_films("tt0000011", bob) == []
    assert list(browse(bob)) == [public.pk]
