import re

import pytest

from accounts.addresses import set_email, verified_addresses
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
