"""Different members' files meet on the same film."""

import pytest

from filmtrust.moderation.merging import merge_films
from movies.catalogue.descriptions import FilmDescription as Row
from movies.catalogue.descriptions import describe
from movies.catalogue.loading import load_films
from movies.catalogue.member_films import add_film
from movies.catalogue.search import search_films
from movies.imports import choosing, jobs
from movies.models import Film, Rating
from tests import cast
from tests.movies.imports.samples import RATINGS, imported, undone

IMDB = (
    "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Runtime (mins),Year,Directors\n"
)


def imdb(member, *rows, **choices):
    """Each row is an id and `Title,Original Title`, then `Runtime,Year,Directors`."""
    lines = (f"tt{number:07},8,2024-01-10,{titles},movie,{rest}\n" for number, titles, rest in rows)
    return imported(member, IMDB + "".join(lines), **choices)


def letterboxd(member, title, year, code="a", **choices):
    row = f"2024-02-01,{title},{year},https://boxd.it/{code},4\n"
    return imported(member, RATINGS + row, "ratings.csv", **choices)


def rated():
    return [str(rating.film) for rating in Rating.objects.order_by("pk")]


def test_a_title_in_one_members_language_gives_way(alice, bob, chuck):
    imdb(alice, (1, "127 ore,", "94,2010,Danny Boyle"))
    imdb(bob, (1, "127 Hours,", "94,2010,Danny Boyle"))
    letterboxd(chuck, "127 Hours", 2010)
    list(load_films([Row("127 Hours", 2010, imdb_id="1", tmdb_id=5)]))
    film = Film.objects.get()
    assert (film.title, film.other_titles, film.rating_count) == ("127 Hours", ["127 ore"], 3)


def test_a_film_is_named_by_its_original_title_unless_the_file_is_in_english(alice, bob):
    cast.film("The Godfather", 1972, imdb_id="tt0000001")
    cast.film("Seven Samurai", 1954, imdb_id="tt0000002")
    imdb(
        alice, (1, "Il padrino,The Godfather", ",1972,"), (3, "Arma letale,Lethal Weapon", ",1987,")
    )
    imdb(bob, (2, "Seven Samurai,Shichinin", ",1954,"), (4, "Parasite,Gisaengchung", ",2019,"))
    assert {film.title for film in Film.objects.filter(checked=False)} == {
        "Lethal Weapon",
        "Parasite",
    }
    list(load_films([Row("Gisaengchung", 2019, imdb_id="4")]))
    assert Film.objects.get(imdb_id="tt0000004").title == "Parasite"


def test_a_title_in_another_script_gives_way_to_a_catalogues(alice):
    imdb(alice, (1, "Брат,", ",1997,"))
    list(load_films([Row("Brother", 1997, imdb_id="1")]))
    assert Film.objects.values_list("title", "other_titles").get() == ("Brother", ["Брат"])


def test_files_mend_a_working_title(alice, bob):
    list(load_films([Row("Untitled Harbour Reboot", 2017, imdb_id="1")]))
    imdb(alice, (1, "Harbour: Homecoming,", "133,2017,Jon Ito"))
    assert search_films("harbour homecoming") == list(Film.objects.all())
    letterboxd(bob, "Harbour: Homecoming", 2017)
    assert rated() == ["Harbour: Homecoming (2017)"] * 2
    assert Film.objects.get().directors == ["Jon Ito"]


def test_an_article_is_a_question_about_a_short_title(alice, bob):
    letterboxd(alice, "Parcel", 2015)
    assert imdb(bob, (1, "The Parcel,", "108,2015,Mara Quill")).films.get().status == "waiting"


def test_a_later_file_gives_a_film_its_year(alice, bob):
    imported(alice, "Title,Rating10\nThe Harbour Bell,6\n")
    letterboxd(bob, "The Harbour Bell", 2011)
    assert rated() == ["The Harbour Bell (2011)"] * 2


def test_what_a_file_attached_goes_when_it_is_undone(alice):
    list(load_films([Row("Harbour", 2015, imdb_id="1")]))
    job = imdb(alice, (1, "Rubbish,", "5,2015,Nobody"))
    facts = Film.objects.values_list("title", "other_titles", "runtime", "directors")
    assert facts.get() == ("Harbour", ["Rubbish"], 5, ["Nobody"])
    undone(job)
    assert facts.get() == ("Harbour", [], None, [])


@pytest.mark.parametrize(("year", "only_me"), [(1990, False), (2015, True)])
def test_a_row_that_disagrees_or_is_only_me_attaches_nothing(alice, year, only_me):
    list(load_films([Row("Harbour", 2015, imdb_id="1")]))
    imdb(alice, (1, "Rubbish,", f"5,{year},Nobody"), only_me=only_me)
    assert Film.objects.values_list("other_titles", "directors").get() == ([], [])


def test_an_answer_holds_for_the_whole_site(alice, bob, chuck):
    wanted, _ = (cast.film("Harbour", year) for year in (2017, 2019))
    first, waiting = letterboxd(alice, "Harbour", 2018), letterboxd(bob, "Harbour", 2018)
    choosing.choose_film(first.films.get(), wanted)
    assert list(choosing.candidates_of(waiting, waiting.films.all()).values()) == [[wanted]]
    imported(chuck, "Title,Year,Rating10\nHarbour,2018,6\n")
    assert rated() == ["Harbour (2017)"] * 2
    assert letterboxd(bob, "Harbour", 2018, "b").films.get().film is None


def test_a_wild_answer_holds_only_for_its_member(alice, bob, jaws):
    cast.film("Harbour", 2017)
    choosing.choose_film(letterboxd(alice, "Harbour", 2018).films.get(), jaws)
    assert letterboxd(bob, "Harbour", 2018).films.get().status == "waiting"


def test_a_film_that_a_load_joined_can_be_split_off_for_good(alice, bob):
    subject = letterboxd(alice, "The Harbour Bell", 2011).films.get()
    theirs = Row("The Harbour Bell", 2012, imdb_id="1")
    list(load_films([theirs]))
    assert [choosing.choose_new_film(subject) for _ in range(2)] == [True, False]
    list(load_films([theirs]))
    letterboxd(bob, "The Harbour Bell", 2011)
    films = Film.objects.order_by("year").values_list("year", "imdb_id", "rating_count")
    assert list(films) == [(2011, "", 2), (2012, "tt0000001", 0)]


def test_a_merge_does_not_fail_a_running_import(alice, jaws, monkeypatch):
    copy, find_matches = cast.film("Lo squalo", 1975), jobs.find_matches

    def find_then_merge(*arguments):
        matches = find_matches(*arguments)
        merge_films(copy.pk, jaws.pk)
        return matches

    monkeypatch.setattr(jobs, "find_matches", find_then_merge)
    assert letterboxd(alice, "Lo squalo", 1975).state == "done"
    assert rated() == ["Jaws (1975)"]


def test_a_private_film_is_no_candidate_and_seems_new_to_the_next_member(alice, bob, chuck):
    imdb(alice, (1, "127 ore,", "94,2010,Danny Boyle"), only_me=True)
    film = Film.objects.get()
    assert not Film.objects.visible_to(bob).exists()
    assert letterboxd(chuck, "127 ore", 2012, only_me=True).films.get().status == "added"
    assert imdb(bob, (1, "127 Hours,", "94,2010,Danny Boyle")).films.get().status == "added"
    assert Film.objects.public().values_list("pk", "title").get() == (film.pk, "127 Hours")


@pytest.mark.parametrize("by_hand", [False, True])
@pytest.mark.parametrize("year", [2010, None])
def test_a_private_film_gives_the_next_member_no_fact(alice, bob, by_hand, year):
    imdb(alice, (1, "127 Hours,127 ore", "94,2010,Danny Boyle"), only_me=True)
    if by_hand:
        add_film(Row("127 Hours", year), bob)
    else:
        imported(bob, f"Title,Year,Rating10\n127 Hours,{year or ''},8\n")
    assert describe(Film.objects.visible_to(bob).get()) == Row("127 Hours", year)
    assert alice.ratings.get().film.year == 2010
    assert Film.objects.count() == (1 if year else 2)


def test_a_film_added_by_two_imports_of_one_file_is_corrected_in_both(alice, jaws):
    *_, last = (letterboxd(alice, "Jawz", 1957) for _ in range(2))
    choosing.choose_film(last.films.get(), jaws)
    assert rated() == ["Jaws (1975)"]
    assert list(Film.objects.all()) == [jaws]


def test_no_address_shows_a_private_film_to_others(alice, bob, client):
    letterboxd(alice, "A Home Movie", 2020, only_me=True)
    url = Film.objects.get().get_absolute_url()
    assert cast.signed_in(alice).get(url, follow=True).status_code == 200
    for visitor in (client, cast.signed_in(bob)):
        for page in ("/", "/films/", "/films/?q=home", "/films/?decade=2020"):
            assert "Home Movie" not in visitor.get(page, follow=True).text
    for page in ("", "film.ttl", "report/", "log/", "review/"):
        assert visitor.get(url + page).status_code == 404
    assert visitor.post(url + "rate/", {"stars": 3}).status_code == 404
    page = visitor.post("/films/add/", {"title": "A Home Movie", "year": 2022}, follow=True)
    assert page.redirect_chain
    assert url not in page.text
