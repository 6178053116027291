from datetime import date

import pytest
from django.contrib.auth.models import AnonymousUser

from filmtrust.moderation.deletion import delete_account
from movies.diary import log_viewing
from movies.lists import add_to_list, create_list
from movies.marks import remove_mark, set_mark
from movies.models import Film, ListItem, Mark, PrivateFilm, Rating, Review, Viewing
from movies.privacy import set_only_me
from movies.ratings import clear_ratings
from movies.reviews import write_review
from social.friendships import set_trust
from tests import cast
from tests.movies.imports.samples import LETTERBOXD, RATINGS, imported, undone

HOME_MOVIE = RATINGS + "2021-05-01,Zanzibar Wedding,2019,https://boxd.it/z,4\n"


def seen_by(viewer):
    models = (Rating, Viewing, Review, Mark, ListItem)
    return [model.objects.visible_to(viewer).count() for model in models]


def record_everything(member, film):
    for kind in ("seen", "favourite"):
        set_mark(member, film, kind)
    log_viewing(member, film, watched_on=date(2020, 5, 1), half_stars=6, text="Teeth")
    set_mark(member, film, "watchlist")
    add_to_list(create_list(member, "Sea"), film)


@pytest.mark.parametrize("switch_first", [True, False])
def test_the_switch_covers_every_entry_on_every_page(alice, bob, jaws, switch_first):
    alice.is_public = True
    alice.save()
    set_trust(bob, alice, 9)
    hers, his, url = cast.signed_in(alice), cast.signed_in(bob), f"/films/{jaws.pk}/only-me/"
    steps = [lambda: hers.post(url, {"hide": "film"}), lambda: record_everything(alice, jaws)]
    for step in steps if switch_first else steps[::-1]:
        step()

    assert (seen_by(bob), Film.objects.get().rating_count) == ([0] * 5, 0)
    tabs = ("", "films/", "watchlist/", "diary/", "stats/", "lists/", "feed.atom", "foaf.ttl")
    pages = [f"/members/alice/{tab}" for tab in tabs] + [alice.filmlists.get().get_absolute_url()]
    for address in pages:
        response = his.get(address)
        assert (response.status_code, "Jaws" in response.text) == (200, False), address
    assert 'name="share" value="film" aria-pressed="true"' in hers.get(f"/films/{jaws.pk}/").text

    hers.post(url, {"share": "film"})
    assert (seen_by(bob), Film.objects.get().average) == ([1, 1, 1, 3, 1], 3)


@pytest.mark.parametrize("shares_a_review", [False, True])
def test_a_private_mark_or_rating_that_is_put_back_is_private(alice, bob, jaws, shares_a_review):
    if shares_a_review:
        write_review(alice, jaws, "Teeth")
    set_mark(alice, jaws, "favourite", only_me=True)
    cast.rate(alice, jaws, 2, only_me=True)
    remove_mark(alice, jaws, "favourite")
    clear_ratings(alice, [jaws.pk])
    set_mark(alice, jaws, "favourite")
    cast.rate(alice, jaws, 3)
    assert seen_by(bob) == [0, 0, shares_a_review, 0, 0]


def test_sharing_a_film_leaves_a_review_that_was_private_on_its_own(alice, bob, jaws):
    cast.rate(alice, jaws, 3)
    write_review(alice, jaws, "Never tell", only_me=True)
    for only_me in (True, False, False):
        set_only_me(alice, jaws, only_me=only_me)
    assert seen_by(bob) == [1, 0, 0, 0, 0]
    client = cast.signed_in(alice)
    assert "Share them" in client.get(jaws.get_absolute_url()).text
    client.post(f"/films/{jaws.pk}/only-me/", {"share_everything": "film"})
    assert seen_by(bob) == [1, 0, 1, 0, 0]


def test_forms_from_before_the_switch_share_nothing(alice, bob, jaws):
    viewing = log_viewing(alice, jaws, half_stars=6, text="Teeth")
    set_only_me(alice, jaws, only_me=True)
    client = cast.signed_in(alice)
    assert client.post(f"/viewings/{viewing.pk}/edit/", {"stars": "2"}).url
    assert client.post(f"/reviews/{alice.reviews.get().pk}/edit/", {"text": "Fins"}).url
    assert client.post(f"/films/{jaws.pk}/rate/", {"stars": "1", "only_me": "false"}).url
    assert seen_by(bob) == [0] * 5


def test_a_film_of_an_only_me_import_is_unknown_to_others_until_it_is_shared(alice, bob, client):
    imported(alice, HOME_MOVIE, only_me=True)
    film = Film.objects.get()
    for other in (client, cast.signed_in(bob)):
        for address in ("/films/", "/films/?q=zanzibar+wedding"):
            assert "Zanzibar" not in other.get(address).text
        for tail in ("", "film.ttl"):
            assert other.get(f"/films/{film.pk}/{tail}").status_code == 404
    assert "Zanzibar" not in other.get("/for-you/").text
    assert other.post(f"/films/{film.pk}/rate/", {"stars": "1"}).status_code == 404
    nearly = imported(bob, "Title,Year,Rating10\nZanzibar Wedding,2018,8\n")
    assert not nearly.films.get().candidates
    assert "imported it as 4 out of 5" in cast.signed_in(alice).get(f"/films/{film.pk}/").text

    for only_me in (False, True):
        set_only_me(alice, film, only_me=only_me)
        assert (film in Film.objects.visible_to(AnonymousUser())) != only_me


def test_undo_takes_such_a_film_and_its_switch_away(alice):
    undone(imported(alice, LETTERBOXD, only_me=True))
    assert (Film.objects.count(), PrivateFilm.objects.count()) == (0, 0)


def test_deleting_the_account_takes_such_a_film_away(alice):
    imported(alice, HOME_MOVIE, only_me=True)
    delete_account(alice)
    assert not Film.objects.exists()


def test_a_letterboxd_list_starts_private_and_is_shared_in_one_step(alice, bob):
    imported(alice, LETTERBOXD["lists/water.csv"])
    url, his = alice.filmlists.get().get_absolute_url(), cast.signed_in(bob)
    assert (his.get(url).status_code, Film.objects.public().count()) == (404, 0)
    cast.signed_in(alice).post(f"{url}share/")
    page = his.get(url).text
    assert "Solaris" in page
    assert f'{url}" aria-label="Link to this list"' in page
    assert Film.objects.public().count() == 2
