import io
import re
import zipfile
from html import unescape

import pytest

from filmtrust.export.archive import export_bytes
from filmtrust.moderation.deletion import delete_account
from filmtrust.moderation.merging import merge_films
from movies.marks import set_mark
from recommend.for_you.answers import dismiss_film
from recommend.models import Dismissal
from tests import cast
from tests.browsing import PHONE, assert_accessible


def offered(member):
    return [pick.film for pick, _ in cast.signed_in(member).get("/for-you/").context["picks"]]


def test_not_for_me_is_private_and_can_be_undone(alice, bob, jaws):
    client, address = cast.signed_in(alice), f"/for-you/{jaws.pk}/answer/"
    for _ in range(2):
        assert client.post(address, {"answer": "dismiss"}).url == "/for-you/"
    assert (offered(alice), offered(bob)) == ([], [jaws])
    assert "Bring back" in client.get("/for-you/not-for-me/").text
    assert "Bring back" not in cast.signed_in(bob).get("/for-you/not-for-me/").text
    client.post(address, {"answer": "restore"})
    assert offered(alice) == [jaws]
    assert client.post(address, {"answer": "never"}).status_code == 400


@pytest.mark.parametrize("only_me", [False, True])
def test_undoing_seen_it_puts_the_film_back_on_the_watchlist(alice, jaws, only_me):
    set_mark(alice, jaws, "watchlist", only_me=only_me)
    client = cast.signed_in(alice, headers={"X-Region": f"answer-{jaws.pk}"})
    since = alice.marks.get().posted_at
    answered = client.post(f"/for-you/{jaws.pk}/answer/", {"answer": "seen"}).text
    assert list(alice.marks.values_list("kind", "only_me")) == [("seen", only_me)]
    client.post(unescape(re.search(r'formaction="(.+?)"', answered)[1]))
    restored = alice.marks.values_list("kind", "only_me", "posted_at").get()
    assert restored == ("watchlist", only_me, since)


def test_it_is_merged_exported_and_deleted(alice, bob, jaws):
    twin = cast.film("Jaws!", 1975)
    for member, film in ((alice, jaws), (alice, twin), (bob, twin)):
        dismiss_film(member, film)
    merge_films(twin.pk, jaws.pk)
    assert Dismissal.objects.filter(film=jaws).count() == 2
    export = zipfile.ZipFile(io.BytesIO(export_bytes(alice)))
    assert b"Jaws,1975" in export.read("account/not-for-me.csv")
    delete_account(alice)
    assert Dismissal.objects.get().member == bob


def test_a_card_is_answered_in_place(open_page, alice, jaws):
    page = open_page(alice, viewport=PHONE)
    page.goto("/for-you/")
    page.get_by_role("button", name="Not for me").click()
    page.get_by_text("Hidden from For you.").wait_for()
    assert_accessible(page)
    page.keyboard.press("Enter")  # The focus is on Undo.
    page.get_by_role("button", name="Seen it").click()
    page.get_by_text("Marked as seen.").wait_for()
    assert (alice.dismissals.count(), alice.marks.get().kind) == (0, "seen")
