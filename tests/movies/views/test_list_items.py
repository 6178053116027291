import pytest

from movies import lists
from movies.models import FilmList, ListItem
from movies.views.list_items import PAGE_SIZE
from tests import cast


@pytest.fixture
def best(alice):
    return lists.create_list(alice, "Best")


def test_a_film_twice_gets_a_message_and_keeps_the_note(alice, jaws, best):
    lists.add_to_list(best, jaws)
    for url in (best.get_absolute_url(), f"/films/{jaws.pk}/lists/"):
        data = {"film": jaws.pk, "film_list": best.pk, "note": "Half typed"}
        response = cast.signed_in(alice).post(url, data)
        assert response.status_code == 400
        assert "already in this list, at number 1" in response.text
        assert "Half typed" in response.text


@pytest.mark.parametrize("film", ["", "x", "9" * 30, "1\x00"])
def test_an_unknown_film_gets_a_message(alice, best, film):
    response = cast.signed_in(alice).post(best.get_absolute_url(), {"film": film})
    assert response.status_code == 400


def test_a_new_list_can_start_from_a_film(alice, jaws):
    client, url = cast.signed_in(alice), f"/films/{jaws.pk}/lists/"
    assert "Give the new list a title" in client.post(url, {"note": "Teeth"}).text
    client.post(url, {"title": "Sharks", "only_me": "on", "note": "Teeth"})
    fields = ("film_list__title", "film_list__only_me", "note")
    assert ListItem.objects.values_list(*fields).get() == ("Sharks", True, "Teeth")


def test_a_move_leads_to_the_films_new_page_and_keeps_its_note(alice, best):
    items = [lists.add_to_list(best, cast.film(f"F{n}"), "Note") for n in range(PAGE_SIZE + 1)]
    client, first = cast.signed_in(alice), items[0]
    response = client.post(f"/list-items/{first.pk}/move/", {"number": 10**30})
    assert response.url == f"/lists/{best.pk}/?page=2#item-{first.pk}"
    assert [(item, item.note) for item in client.get(response.url).context["page"]] == [
        (first, "Note")
    ]
    assert client.post(f"/list-items/{first.pk}/move/", {"number": 0}).status_code == 400
    assert client.post(f"/list-items/{first.pk}/remove/").url == f"/lists/{best.pk}/"


def test_only_its_owner_changes_a_list(alice, bob, jaws, best):
    item = lists.add_to_list(best, cast.film("Alien"))
    data = {"film": jaws.pk, "film_list": best.pk, "title": "Mine", "number": 1, "note": "Mine"}
    urls = [f"/lists/{best.pk}/{action}" for action in ("", "edit/", "delete/")]
    urls += [f"/list-items/{item.pk}/{action}/" for action in ("edit", "move", "remove")]
    client = cast.signed_in(bob)
    assert [client.post(url, data).status_code for url in urls] == [404] * 6
    assert client.post(f"/films/{jaws.pk}/lists/", data).status_code == 400
    assert ListItem.objects.values_list("film_list__title", "note").get() == ("Best", "")


def test_an_only_me_list_is_a_404_for_others(alice, bob, best):
    url = best.get_absolute_url()
    assert cast.signed_in(bob).get(url).status_code == 200
    cast.signed_in(alice).post(f"{url}edit/", {"title": "Best", "only_me": "on"})
    assert cast.signed_in(bob).get(url).status_code == 404
    cast.signed_in(alice).post(f"{url}delete/")
    assert not FilmList.objects.exists()


def test_the_choice_of_list_says_which_are_only_me(alice, jaws):
    lists.create_list(alice, "Secrets", only_me=True)
    assert "Secrets (only me)" in cast.signed_in(alice).get(f"/films/{jaws.pk}/lists/").text
