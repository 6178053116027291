"""Only-me entries, members-only profiles, blocks, suspensions and spoilers, over every URL."""

from datetime import date

import pytest

from movies.diary import log_viewing
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.reviews import write_review
from recommend.refitting import refit
from tests import cast
from tests.site.scene import SPOILER
from tests.site.walking import walk

SECRET = "Forgetmenot"
HIDDEN_FROM = {
    None: ["quillon", "suzerain"],
    "bob": ["suzerain"],
    "chuck": ["alice", "suzerain"],
    "alice": ["chuck", "suzerain"],
}


def plant_only_me_entries(scene):
    """Returns the addresses that they bring."""
    alice, (jaws, alien, kes, _, heat, ida) = scene["alice"], scene.films
    for film in (jaws, alien, ida):
        private = {"tags": [SECRET], "text": SECRET, "only_me": True}
        log_viewing(alice, film, watched_on=date(2020, 6, 1), half_stars=8, **private)
    for film in (ida, heat):
        cast.rate(alice, film, 0.5, only_me=True)
    for kind in ("seen", "watchlist", "favourite"):
        set_mark(alice, kes, kind, only_me=True)
    review = write_review(alice, jaws, SECRET, only_me=True)
    film_list = create_list(alice, SECRET, SECRET, only_me=True)
    add_to_list(film_list, jaws, SECRET)
    refit()
    return [review.get_absolute_url(), film_list.get_absolute_url()]


def showing(text, pages):
    """The addresses that show the text, other than as an echo of the address itself."""
    return {
        address
        for address, page in pages.items()
        if text.lower() in page.replace(address, "").lower()
    }


@pytest.mark.parametrize("viewer", [None, "bob", "chuck", "ada"])
def test_only_me_entries_change_no_byte_for_anybody_else(scene, viewer):
    client = scene.client(viewer)
    films = [("film", film.get_absolute_url()) for film in scene.films]
    addresses = scene.addresses() + films
    before = walk(client, addresses)
    own_pages = plant_only_me_entries(scene)
    assert walk(client, addresses) == before
    assert [client.get(address).status_code for address in own_pages] == [404, 404]


def test_a_busy_private_life_beside_shared_entries_changes_no_byte(scene):
    """Through the forms, where a default or a side effect could share what the writes do not."""
    alice, (jaws, alien, _, ran, _, _) = scene.client("alice"), scene.films
    films = [("film", film.get_absolute_url()) for film in scene.films]
    addresses, bob = scene.addresses() + films, scene.client("bob")
    before = walk(bob, addresses)
    private = {"only_me": "on", "text": SECRET, "stars": "4", "tags": SECRET}
    for film in (jaws, alien, ran):  # Logged and reviewed, on the watchlist, and rated.
        for fields in ({"only_me": "on"}, private | {"watched_on": "2021-01-01"}):
            sent = fields | {"key": f"log-{film.pk}"}  # The second corrects the first.
            assert alice.post(f"/films/{film.pk}/log/", sent).status_code == 302
        viewing = film.viewings.get(only_me=True)
        assert alice.post(f"/viewings/{viewing.pk}/edit/", sent | {"stars": "1"}).url
        review = film.reviews.get(only_me=True)
        assert alice.post(f"/reviews/{review.pk}/comment/", {"text": SECRET}).url
        assert alice.post(f"/films/{film.pk}/lists/", {"title": SECRET, "only_me": "on"}).url
    assert alice.post(f"/viewings/{viewing.pk}/delete/").url
    assert walk(bob, addresses) == before


def test_only_me_entries_show_to_their_owner_but_not_in_what_they_publish(scene):
    plant_only_me_entries(scene)
    shown = showing(SECRET, walk(scene.client("alice"), scene.addresses()))
    assert {"/members/alice/diary/", "/members/alice/lists/", "POST /export/"} <= shown
    assert not [address for address in shown if address.endswith(".atom") or "/foaf." in address]


@pytest.mark.parametrize("viewer", HIDDEN_FROM)
def test_hidden_members_and_spoilers_show_nowhere(scene, viewer):
    client, hidden = scene.client(viewer), HIDDEN_FROM[viewer]
    pages = walk(client, scene.addresses(["bob", *hidden]))
    own_records = {"/settings/blocks/", "POST /export/"} if viewer == "alice" else set()
    for name in hidden:
        assert showing(name, pages) <= own_records
        assert pages[f"/members/{name}/"].startswith("404")
    assert showing("@example.org", pages) <= {"/accounts/email/", "POST /export/"}
    if viewer != "bob":
        assert not showing(SPOILER, pages)
    assert len(showing("Bob", pages)) > 5


def test_the_walk_reads_mail_chat_messages_and_calendars(scene):
    told = walk(scene.client("alice"), [])
    assert {"mail", "chat", "calendar"} <= showing("Next time", told)
    assert showing("Quillon", told) & {"mail", "chat", "calendar"} == {"mail"}


def test_a_members_only_profile_looks_like_no_profile_at_all(scene):
    client = scene.client(None)
    addresses = [pair for pair in scene.addresses(["quillon"]) if "quillon" in pair[1]]
    nobodys = [(name, address.replace("quillon", "nobody")) for name, address in addresses]
    hidden = [page.replace("quillon", "nobody") for page in walk(client, addresses).values()]
    assert hidden == list(walk(client, nobodys).values())
