import re
import socket

import pytest
from django.test import Client

from accounts.addresses import set_email
from accounts.administration import password_reset_path
from tests import cast

RESET = "/accounts/password/reset/"
NEW = {"password1": "another-long-one", "password2": "another-long-one"}


@pytest.fixture
def zoe(db):
    return cast.member("zoe", email="zoe@example.org", email_state="verified")


def use_link(client, text):
    path = re.search(RESET + r"key/[\w-]+/", text)[0]
    return client.post(client.get(path).get("Location", path), NEW, follow=True).text


def test_without_mail_no_page_claims_to_send_any(zoe, client, mailoutbox):
    for response in (client.post(RESET, {"email": zoe.email}), client.get(RESET + "done/")):
        assert "doesn’t send mail" in response.text
    assert not mailoutbox


def test_a_mailed_link_works_once(zoe, client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    for address in ("stranger@example.org", zoe.email):
        assert "Check your mail" in client.post(RESET, {"email": address}, follow=True).text
    [mail] = mailoutbox
    assert "new password is saved" in use_link(client, mail.body)
    assert "doesn’t work" in use_link(client, mail.body)
    assert client.login(username="zoe", password=NEW["password1"])


def test_an_old_address_can_no_longer_reset(zoe, client, settings, mailoutbox):
    settings.SENDS_MAIL = True
    client.post(RESET, {"email": "zoe@example.org"})
    set_email(zoe, "new@example.org")
    client.post(RESET, {"email": "zoe@example.org"})
    [mail] = mailoutbox
    assert "doesn’t work" in use_link(client, mail.body)


def test_a_dead_mail_server_is_admitted(zoe, client, settings):
    settings.SENDS_MAIL = True
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    with socket.socket() as not_listening:
        not_listening.bind(("127.0.0.1", 0))
        settings.EMAIL_HOST, settings.EMAIL_PORT = not_listening.getsockname()
        for email in (zoe.email, "nobody@example.org"):
            assert "mail isn’t working" in client.post(RESET, {"email": email}).text


def test_an_administrators_link_works_once(alice, admin, client):
    page = cast.signed_in(admin).post("/admin/members/alice/reset/").text
    assert "new password is saved" in use_link(client, page)
    assert "doesn’t work" in use_link(client, page)
    assert client.login(username="alice", password=NEW["password1"])


@pytest.mark.parametrize(("state", "mails"), [("unverified", 0), ("inherited", 1)])
def test_which_unconfirmed_addresses_get_a_reset_link(
    db, client, settings, mailoutbox, state, mails
):
    settings.SENDS_MAIL = True
    cast.member("zoe", email="zoe@example.org", email_state=state)
    assert "Check your mail" in client.post(RESET, {"email": "zoe@example.org"}, follow=True).text
    assert len(mailoutbox) == mails


@pytest.mark.parametrize("login", ["zoe", "zoe@example.org"])
def test_a_reset_ends_the_lock_out(zoe, client, login):
    def sign_in(password):
        return client.post("/accounts/login/", {"login": login, "password": password})

    assert "Too many wrong attempts" in [sign_in("wrong") for _ in range(6)][-1].text
    use_link(client, password_reset_path(zoe))
    assert sign_in(NEW["password1"]).url == "/"


@pytest.mark.parametrize(("state", "is_mailed"), [("verified", True), ("inherited", False)])
def test_an_administrators_link_is_mailed_if_it_safely_can_be(
    admin, settings, mailoutbox, state, is_mailed
):
    settings.SENDS_MAIL = True
    zoe = cast.member("zoe", email="zoe@example.org", email_state=state)
    page = cast.signed_in(admin).post("/admin/members/zoe/reset/", follow=True).text
    assert (len(mailoutbox), "reset/key/" in page) == (is_mailed, not is_mailed)
    assert "new password is saved" in use_link(Client(), mailoutbox[0].body if is_mailed else page)
    zoe.refresh_from_db()
    assert "link for resetting your password" in cast.signed_in(zoe).get("/notifications/").text
