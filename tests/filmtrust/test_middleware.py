"""Ordinary actions never end on an error page."""

import re
from datetime import date

import pytest

from filmtrust.views.errors import GONE
from movies import lists
from movies.conversation import add_comment
from movies.diary import log_viewing
from movies.reviews import write_review
from movies.views.conversation import COMMENTS_PER_PAGE
from social.friendships import remove_friend, set_trust
from tests import cast


@pytest.fixture
def client(alice):
    return cast.signed_in(alice)


@pytest.mark.parametrize("by_referer", [False, True])
def test_a_refusal_shows_on_the_page_where_it_happened(client, by_referer):
    page = "/members/?q=a"
    sent = (
        {"headers": {"Referer": f"http://testserver{page}"}}
        if by_referer
        else {"data": {"next": page}}
    )
    response = client.post("/members/alice/trust/", follow=True, **sent)
    assert response.redirect_chain == [(page, 302)]
    assert "You can’t list yourself as a friend." in response.text


@pytest.mark.parametrize("page", ["https://example.org/", "http://testserver//example.org/", ""])
def test_a_refusal_never_leads_to_another_site(client, page):
    response = client.post("/members/alice/trust/", {"next": page}, headers={"Referer": page})
    assert response.status_code == 400


def test_typed_text_is_handed_back_rather_than_redirected_away(client):
    response = client.post("/reviews/99/comment/", {"text": "A long thought", "next": "/films/"})
    assert "A long thought" in response.text


def test_a_second_click_on_delete_ends_on_a_page(client, alice, jaws):
    log_viewing(alice, jaws, watched_on=date(2020, 5, 1))
    viewing, film_list = alice.viewings.get(), lists.create_list(alice, "Sundays")
    for page in (f"/viewings/{viewing.pk}/edit/", f"/lists/{film_list.pk}/edit/"):
        assert client.get(page).status_code == 200
        for _ in range(2):
            response = client.post(page.replace("edit", "delete"), {"next": page}, follow=True)
            assert response.status_code == 200
        assert str(GONE) in response.text


def test_emptying_the_last_page_leads_to_the_one_before(client, alice):
    friends = [cast.member(f"friend{number:02}") for number in range(25)]
    for friend in friends:
        set_trust(alice, friend, 5)
    page = "/members/alice/friends/?page=2"
    assert client.get(page).status_code == 200
    remove_friend(alice, friends[-1])
    for address in (page, "/members/alice/friends/?page=9999"):
        assert client.get(address).url == "/members/alice/friends/?page=1"


def test_next_works_after_a_refused_comment(client, bob, jaws):
    review = write_review(bob, jaws, "Teeth")
    for number in range(COMMENTS_PER_PAGE + 1):
        add_comment(bob, review.pk, f"Remark {number}")
    address = f"/reviews/{review.pk}/comment/"
    assert 'href="?page=2#comments"' in client.post(address, {"text": " "}).text
    assert f"Remark {COMMENTS_PER_PAGE}" in client.get(f"{address}?page=2", follow=True).text


def test_signing_in_from_a_404_returns_to_the_address(client, alice):
    client.logout()
    link = "/accounts/login/?next=/members/alice/diary/%3Fyear%3D2020"
    for address in ("/members/alice/diary/?year=2020", link):
        page = client.get(address).text
        assert set(re.findall(r'href="(/accounts/login/.*?)"', page)) == {link}
    response = client.post(link, {"login": "alice", "password": cast.PASSWORD})
    assert response.url == "/members/alice/diary/?year=2020"
