import re

import pytest
from django.contrib.auth import get_user
from django.test import Client

from accounts.addresses import (
    ACCOUNTS_TRIED,
    confirm_email,
    confirmation_tokens,
    set_email,
    verified_addresses,
)
from accounts.administration import update_site
from accounts.models import Member
from tests import cast
from tests.accounts.joining import details


@pytest.fixture
def zoe(alice, client, settings):
    settings.SENDS_MAIL = True
    update_site(club_name="", anyone_may_join=True)
    client.post("/accounts/signup/", details(email="zoe@example.org"))
    return Member.objects.get(username="zoe")


def link_in(mail):
    return re.search(r"/accounts/email/confirm/\S+", mail.body)[0]


def test_only_its_signed_in_owner_confirms_an_address(zoe, mailoutbox, alice, client):
    [mail] = mailoutbox
    assert mail.to == ["zoe@example.org"]
    assert "doesn’t work" in cast.signed_in(alice).post(link_in(mail)).text
    client.get(link_in(mail))
    assert verified_addresses([zoe.pk, alice.pk]) == {}
    for _ in range(2):
        assert "address is confirmed" in client.post(link_in(mail), follow=True).text
    assert verified_addresses([zoe.pk, alice.pk]) == {zoe.pk: "zoe@example.org"}


def test_a_new_address_needs_a_link_of_its_own(zoe, mailoutbox, client):
    client.post(link_in(mailoutbox[0]))
    set_email(zoe, "Zoe@example.org")
    assert verified_addresses([zoe.pk])
    client.post("/accounts/email/", {"email": "new@example.org", "password": cast.PASSWORD})
    client.post(link_in(mailoutbox[0]))
    assert not verified_addresses([zoe.pk])
    client.post(link_in(mailoutbox[1]))
    assert verified_addresses([zoe.pk]) == {zoe.pk: "new@example.org"}
    Member.objects.update(is_active=False)
    assert not verified_addresses([zoe.pk])


def test_links_are_limited_and_the_page_says_so(zoe, mailoutbox, client, monkeypatch):
    monkeypatch.setattr("common.limits.time.time", lambda: 1_800_000_000)
    mailoutbox.clear()
    pages = [client.post("/accounts/email/resend/", follow=True).text for _ in range(6)]
    assert len(mailoutbox) == 5
    assert "was not sent" in pages[-1]


def test_signing_in_with_an_unconfirmed_address_works_and_reminds(zoe, client):
    client.logout()
    typed = {"login": "zoe@example.org", "password": cast.PASSWORD}
    assert "Please confirm" in client.post("/accounts/login/", typed, follow=True).text


def confirm(member):
    confirm_email(member, confirmation_tokens.make_token(member))


def signed_in_by_address(password):
    client = Client()
    client.post("/accounts/login/", {"login": "Zoe@example.org", "password": password})
    return get_user(client).username


def test_joining_does_not_tell_that_a_member_has_the_address(zoe):
    confirm(zoe)
    answers = [
        Client().post("/accounts/signup/", details(username=name, email=email))
        for name, email in [("one", "zoe@example.org"), ("two", "free@example.org")]
    ]
    assert [answer.url for answer in answers] == [answers[1].url] * 2
    assert Member.objects.filter(email="zoe@example.org").count() == 2


def test_strangers_who_typed_an_address_first_take_nothing_from_its_owner(
    zoe, alice, bob, mailoutbox
):
    for number in range(ACCOUNTS_TRIED):
        cast.member(f"stranger{number}", email="zoe@example.org")
    owner = cast.member("owner", email="zoe@example.org")
    confirm(owner)
    assert signed_in_by_address(cast.PASSWORD) == "owner"
    mailoutbox.clear()
    Client().post("/accounts/password/reset/", {"email": "zoe@example.org"})
    assert len(mailoutbox) == 1


def test_an_unconfirmed_address_signs_each_member_in_to_their_own_account(zoe):
    other = cast.member("other", email="zoe@example.org")
    other.set_password("another-password")
    other.save()
    assert signed_in_by_address(cast.PASSWORD) == "zoe"
    assert signed_in_by_address("another-password") == "other"
    assert signed_in_by_address("wrong") == ""


def test_only_one_account_confirms_an_address(zoe, client, mailoutbox):
    confirm(cast.member("first", email="zoe@example.org"))
    link = link_in(mailoutbox[0])
    page = client.post(link, headers={"Referer": f"http://testserver{link}"}, follow=True)
    assert "Another account has this e-mail address" in page.text
    assert not verified_addresses([zoe.pk])


def test_a_stranger_with_the_address_cannot_win_more_guesses(zoe):
    stranger = cast.signed_in(cast.member("stranger", email="zoe@example.org"))
    for _ in range(5):
        signed_in_by_address("wrong")
    new = dict.fromkeys(["password1", "password2"], "another-password")
    changed = stranger.post("/accounts/password/change/", {"oldpassword": cast.PASSWORD, **new})
    assert changed.status_code == 302
    assert signed_in_by_address(cast.PASSWORD) == ""
