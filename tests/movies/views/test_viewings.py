import re
from datetime import date

import pytest

from movies.diary import log_viewing
from movies.models import Review, Viewing
from tests import cast


def test_a_form_with_nothing_in_it_marks_the_film_seen(alice, jaws):
    cast.signed_in(alice).post(f"/films/{jaws.pk}/log/", {"watched_on": ""})
    assert (alice.marks.get().kind, Viewing.objects.count()) == ("seen", 0)


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"watched_on": "2999-01-01"}, "in the future"),
        ({"watched_on": "2023-02-30"}, "not a date"),
        ({"watched_on": "03/04/2020"}, "not a date"),
        ({"watched_on": "0020-03-04"}, "no films before"),
        ({"stars": "5"}, "half a star to four"),
        ({"tags": ",".join(map(str, range(51)))}, "50 tags"),
        ({"tags": "a\x01"}, "control character"),
    ],
)
def test_bad_input_gets_a_message_and_keeps_the_review(alice, jaws, bad, message):
    response = cast.signed_in(alice).post(f"/films/{jaws.pk}/log/", {"text": "Half typed", **bad})
    assert response.status_code == 400
    assert message in response.text
    assert "Half typed" in response.text
    assert not Viewing.objects.exists()


@pytest.mark.parametrize(("only_me", "stars"), [(False, "3"), (True, None)])
def test_the_form_suggests_nothing_private(alice, jaws, only_me, stars):
    cast.rate(alice, jaws, 3, only_me=only_me)
    log_viewing(alice, jaws, only_me=only_me)
    initial = cast.signed_in(alice).get(f"/films/{jaws.pk}/log/").context["form"].initial
    assert (initial["stars"], initial["rewatch"]) == (stars, not only_me)


def test_an_edit_can_add_a_review_which_then_has_its_own_page(alice, jaws):
    url = f"/viewings/{log_viewing(alice, jaws, watched_on=date(2020, 5, 1)).pk}/edit/"
    client = cast.signed_in(alice)
    assert 'value="2020-05-01"' in client.get(url).text
    client.post(url, {"text": "Teeth", "only_me": "on"})
    assert 'name="text"' not in client.get(url).text
    client.post(url, {"stars": "2"})
    assert Review.objects.values_list("text", "only_me").get() == ("Teeth", True)


def test_only_its_owner_changes_a_viewing(alice, bob, jaws):
    viewing = log_viewing(alice, jaws)
    for action in ("edit", "delete"):
        assert cast.signed_in(bob).post(f"/viewings/{viewing.pk}/{action}/").status_code == 404
    cast.signed_in(alice).post(f"/viewings/{viewing.pk}/delete/")
    assert not Viewing.objects.exists()


def test_an_edit_returns_to_the_page_of_the_diary_that_it_began_on(alice, jaws):
    viewing, client = log_viewing(alice, jaws, tags=["beach"]), cast.signed_in(alice)
    link = re.search(r'href="(/viewings/.*?)"', client.get("/members/alice/diary/?tag=beach").text)
    back = re.search(r'name="next" value="(.*?)"', client.get(link[1]).text)
    response = client.post(link[1], {"tags": "beach", "next": back[1]})
    assert response.url == f"/members/alice/diary/?tag=beach#viewing-{viewing.pk}"


def test_the_form_says_what_the_stars_will_do_and_then_what_they_did(alice, jaws):
    client, url = cast.signed_in(alice), f"/films/{jaws.pk}/log/"
    assert "also become your rating" in client.get(url).text
    cast.rate(alice, jaws, 3)
    assert "You rated it 3 stars on" in client.get(url).text
    page = client.post(url, {"watched_on": "2005-01-01", "stars": "1"}, follow=True).text
    assert "Your rating stays at 3 stars." in page


def test_a_viewings_address_leads_to_its_page_of_the_diary(alice, bob, jaws):
    days = (date(1980 + number, 1, 1) for number in range(31))
    oldest, *_ = Viewing.objects.bulk_create(
        Viewing(member=alice, film=jaws, watched_on=day) for day in days
    )
    client, url = cast.signed_in(bob), oldest.get_absolute_url()
    assert client.get(url).url == f"/members/alice/diary/?page=2#viewing-{oldest.pk}"
    Viewing.objects.update(only_me=True)
    assert client.get(url).status_code == 404
