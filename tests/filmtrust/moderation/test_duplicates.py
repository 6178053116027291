import pytest
from django.db import connection

from filmtrust.moderation.duplicates import merge_sure_duplicates
from filmtrust.moderation.merging import merge_films
from movies.catalogue.descriptions import FilmDescription as Row
from movies.catalogue.duplicates import find_duplicates, open_pairs
from movies.catalogue.matching import match_films
from movies.catalogue.member_films import add_film
from movies.models import Film, LikelyDuplicate, ListItem
from movies.privacy import private_film_ids
from movies.reviews import write_review
from recommend.models import Dismissal
from tests import cast
from tests.movies.imports.samples import imported

LIST = "/admin/duplicates/"


def members_film(title, year, **facts):
    return cast.film(title, year, member_added=True, checked=False, **facts)


def pair_ids():
    return list(LikelyDuplicate.objects.order_by("pk").values_list("pk", flat=True))


def test_a_moderator_merges_some_pairs_and_dismisses_others(admin, alice, jaws):
    cast.rate(alice, members_film("Jaws: The Film", 1975), 3)
    members_film("Jaws", 1976)
    members_film("Toll", 2023), cast.film("The Toll", 2021)
    find_duplicates()
    client, (*sharks, tolls) = cast.signed_in(admin), pair_ids()
    assert "Jaws: The Film" in client.get(LIST).text
    assert cast.signed_in(alice).get(LIST).status_code in (403, 404)

    for _ in range(2):
        assert client.post(LIST, {"verdict": "merge", "pairs": sharks}).status_code == 302
    client.post(LIST, {"verdict": "dismiss", "pairs": [tolls]})
    find_duplicates()
    assert sorted(map(str, Film.objects.all())) == ["Jaws (1975)", "The Toll (2021)", "Toll (2023)"]
    assert alice.ratings.get().film == jaws
    assert "No film seems" in client.get(LIST).text


def test_ticking_every_pair_does_not_join_two_namesakes(admin):
    members_film("Harbour", 2018, letterboxd_uri="https://boxd.it/a")
    for year in (2017, 2019):
        cast.film("Harbour", year, imdb_id=f"tt000{year}")
    find_duplicates()
    cast.signed_in(admin).post(LIST, {"verdict": "merge", "pairs": pair_ids()})
    assert (Film.objects.exclude(imdb_id="").count(), Film.objects.count()) == (2, 2)
    assert pair_ids() == []


def test_a_merged_film_answers_to_both_ids(admin, alice):
    rows = [Row("Harbour", 2018, imdb_id=number) for number in "12"]
    duplicate, kept = (add_film(row, who) for row, who in zip(rows, (admin, alice), strict=True))
    merge_films(duplicate.pk, kept.pk)
    assert [match_films([row])[0].film for row in rows] == [kept, kept]


def test_a_private_film_is_not_listed_or_deleted(admin, alice, jaws):
    secret = add_film(Row("Jaws: A Home Movie", 1975), alice, private=True)
    client = cast.signed_in(admin)
    assert pair_ids()
    assert "Home Movie" not in client.get(LIST).text
    client.post(LIST, {"verdict": "merge", "pairs": pair_ids()})
    client.post(f"/admin/films/{secret.pk}/delete/")
    assert Film.objects.count() == 2


@pytest.mark.parametrize(
    ("title", "year", "directors", "is_merged"),
    [
        ("Lo squalo", 1975, ["Steven Spielberg"], True),
        ("Jaws", 1976, [], True),
        ("Lo squalo", 1975, [], False),
        ("Jaws", 1975, ["Mara Quill"], False),
        ("Jaws", 2005, [], False),
    ],
)
def test_films_that_shared_an_id_are_merged_if_they_agree(jaws, title, year, directors, is_merged):
    copy = members_film(title, year, directors=directors)
    LikelyDuplicate.note([(jaws.pk, copy.pk)], shares_id=True)
    merge_sure_duplicates()
    assert list(Film.objects.order_by("pk")) == ([jaws] if is_merged else [jaws, copy])


def test_a_film_that_a_member_says_is_another_is_only_listed(alice):
    cast.film("Harbour", 2015, imdb_id="tt0000011")
    add_film(Row("Harbour", 2015, imdb_id="tt11"), alice)
    merge_sure_duplicates()
    assert (Film.objects.count(), len(pair_ids())) == (2, 1)


def test_a_moderator_deletes_junk_but_no_catalogue_film_in_use(admin, alice, jaws):
    junk, client = members_film("Show: Season 1: Pilot", None), cast.signed_in(admin)
    for film in (junk, jaws):
        cast.rate(alice, film, 3)
        url = f"/admin/films/{film.pk}/delete/"
        assert ("Delete the film" in client.get(url).text) == (film == junk)
        client.post(url)
    assert [rating.film for rating in alice.ratings.all()] == list(Film.objects.all()) == [jaws]
    assert "deleted the film Show" in client.get("/admin/log/").text


@pytest.mark.parametrize("member_added", [True, False])
def test_deleting_junk_keeps_only_me_entries_for_their_owners(admin, alice, bob, member_added):
    junk = cast.film("Pilot", 2020, imdb_id="tt0000011", member_added=member_added)
    job = imported(alice, "Title,Year,Rating10\nPilot,2020,8\n", only_me=True)
    write_review(alice, junk, "Never tell", only_me=True)
    ListItem.objects.create(film_list=alice.filmlists.create(only_me=True), film=junk, position=1)
    if member_added:
        cast.rate(bob, junk, 2)
    Dismissal.objects.create(member=bob, film=junk)

    cast.signed_in(admin).post(f"/admin/films/{junk.pk}/delete/")
    copy = Film.objects.visible_to(alice).get()
    assert (str(copy), copy.imdb_id, copy.rating_count) == ("Pilot (2020)", "tt0000011", 0)
    kept = (alice.ratings, alice.reviews, ListItem.objects, job.films)
    assert [rows.get().film for rows in kept] == [copy] * 4
    assert private_film_ids(alice, [copy.pk]) == {copy.pk}
    assert not bob.ratings.exists()
    assert not any(Film.objects.visible_to(other).exists() for other in (admin, bob))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="It counts SQLite's own steps")
def test_listing_pairs_does_not_read_the_catalogue(admin):
    films = Film.objects.bulk_create(Film(title=f"Film {number}") for number in range(500))
    LikelyDuplicate.note([(films[0].pk, films[1].pk)])
    steps = []
    connection.connection.set_progress_handler(lambda: steps.append(1), 1)
    pairs = list(open_pairs(admin))
    connection.connection.set_progress_handler(None, 1)
    assert len(pairs) == 1
    assert len(steps) < len(films)
