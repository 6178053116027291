import pytest

from movies.catalogue.descriptions import FilmDescription as Row
from movies.catalogue.matching import Match, match_films
from tests.cast import film

pytestmark = pytest.mark.django_db


def match(*args, **fields):
    return match_films([Row(*args, **fields)])[0]


def test_the_year_chooses_between_remakes():
    first, second = film("Solaris", 1972), film("Solaris", 2002)
    assert match("Solaris", 1972) == Match(first)
    assert match("Solaris") == Match(candidates=(first, second))
    assert match("Solaris", 1988).is_missing


@pytest.mark.parametrize("years", [(2019, 2017), (2018, 2018), (2019,), (None,)])
def test_doubt_is_a_question(years):
    films = tuple(film("Harbour", year) for year in years)
    assert match("Harbour", 2018) == Match(candidates=films)


def test_the_director_settles_a_doubt_or_raises_one():
    wanted = film("Harbour", 2015, directors=["Wong Kar-wai"])
    other = film("Harbour", 2015, directors=["John Ford"])
    assert match("Harbour", 2015, directors=("Kar-Wai Wong",)) == Match(wanted)
    assert match("Harbour", 2016, directors=("Wong Kar Wai",)) == Match(wanted)
    assert match("Harbour", 2015, directors=("John Huston",)) == Match(candidates=(wanted, other))


def test_any_title_of_either_side_will_do():
    stalker = film("Stalker", 1979, original_title="Сталкер", other_titles=["The Zone"])
    assert match("СТАЛКЕР", 1979) == match("Zone,\xa0The", 1979) == Match(stalker)
    assert match("Pikadero", 1979, original_title="Stalker") == Match(stalker)


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Harbour: A Sea Story", "Harbour"),
        ("Harbour", "Harbour (and Its Boats)"),
        ("Harbour: Episode V - The Tide", "The Tide"),
        ("Harbour: Episode V - The Tide", "Harbour: The Tide"),
    ],
)
def test_a_subtitle_more_or_less_is_a_question(ours, theirs):
    harbour = film(ours, 2015)
    assert match(theirs, 2015) == Match(candidates=(harbour,))
    assert match(theirs, 2016).is_missing


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Rocky II", "Rocky 2"),
        ("Twelve Monkeys", "12 Monkeys"),
        ("Nymphomaniac: Volume I", "Nymphomaniac: Vol. I"),
        ("Guardians of the Galaxy 2", "Guardians of the Galaxy Vol. 2"),
        ("Three Colors: White", "Three Colours: White"),
    ],
)
def test_numerals_and_spellings_are_alike(ours, theirs):
    wanted = film(ours, 2015)
    assert match(theirs, 2015) == Match(wanted)


def test_another_number_is_another_film():
    film("Nymphomaniac: Volume I", 2013)
    assert match("Nymphomaniac: Volume II", 2013).is_missing


def test_a_misspelling_is_a_question():
    casablanca = film("Casablanca", 1942, fame=90)
    assert match("Casablanka", 1942) == match("Casablanka") == Match(candidates=(casablanca,))
    assert match("Casablanka", 1990).is_missing


def test_a_well_known_film_needs_no_year():
    casablanca = film("Casablanca", 1942, fame=90)
    assert match("Casablanca") == Match(casablanca)


def test_a_lone_namesake_a_year_apart_is_the_film_if_its_title_is_distinct():
    bell = film("The Harbour Bell", 2012)
    assert match("Harbour Bell", 2011) == Match(bell)
    other = film("The Harbour Bell", 2009)
    assert match("Harbour Bell", 2011) == Match(candidates=(bell, other))


def test_director_and_runtime_find_a_film_under_another_title():
    facts = {"directors": ["Gareth Edwards"], "runtime": 133}
    rogue = film("Rogue One: A Star Wars Story", 2016, **facts)
    assert match("Rogue One", 2016, **facts) == Match(rogue)
    assert match("Una storia", 2016, **facts) == Match(candidates=(rogue,))
    assert match("Una storia", 2016, **facts | {"runtime": 90}).is_missing


def test_a_short_film_is_not_the_feature_that_was_made_of_it():
    feature = film("Whiplash", 2014, directors=["Damien Chazelle"], runtime=106)
    short = match("Whiplash", 2013, directors=["Damien Chazelle"], runtime=18)
    assert short == Match(candidates=(feature,))


def test_an_id_comes_before_the_title():
    by_id = film("Jaws", 1975, imdb_id="tt0000011", tmdb_id=5)
    film("Harbour", 2015)
    assert match("Harbour", 2015, imdb_id="11") == match("", tmdb_id=5) == Match(by_id)
    assert match("Jaws", 1975, imdb_id="tt0000012").is_missing
    assert match("Jaws", 1975, imdb_id="tt0000011", tmdb_id=6) == Match(by_id)


def test_a_dead_id_falls_back_on_the_title(jaws):
    assert match("Jaws", 1975, imdb_id="tt0000012") == Match(jaws)
    assert match("", imdb_id="tt0000012").is_missing


def test_an_id_from_a_members_file_misleads_nobody(jaws):
    junk = film("Junk", 2020, imdb_id="tt0000011", checked=False)
    assert match("Jaws", 1975, imdb_id="tt0000011") == Match(jaws)
    assert match("Harbour", 2015, imdb_id="tt0000011") == Match(candidates=(junk,))
    assert match("Junk", 2020, imdb_id="tt0000011") == Match(junk)


def test_two_letterboxd_films_never_share_one_of_ours():
    harbour = film("Harbour", 2015)
    rows = [Row("Harbour", 2015, letterboxd_uri=f"https://boxd.it/{code}") for code in "ab"]
    assert match_films(rows) == [Match(candidates=(harbour,))] * 2


def test_a_long_letterboxd_address_does_not_contradict_a_short_one():
    harbour = film("Harbour", 2015, letterboxd_uri="https://boxd.it/a")
    assert match("Harbour", 2015, letterboxd_uri="https://letterboxd.com/film/h/") == Match(harbour)


def test_queries_do_not_grow_with_the_rows(django_assert_max_num_queries):
    films = [film(f"Harbour {number}", 2015) for number in range(50)]
    with django_assert_max_num_queries(4):
        matches = match_films([Row(each.title, 2015) for each in films])
    assert matches == [Match(each) for each in films]
