"""Single sign-on, against a provider on loopback. tests/browser/ has the same in Chromium."""

import os

import httpx
import pytest
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from allauth.socialaccount.models import SocialAccount, SocialToken
from django.contrib.auth import get_user
from django.core.exceptions import ImproperlyConfigured
from django.test import Client

from accounts.administration import password_reset_path
from accounts.invitations import invite, revoke
from accounts.models import Member, SiteSettings
from filmtrust.moderation.deletion import delete_account
from filmtrust.moderation.members import suspend_member
from filmtrust.server import environment
from tests import cast

JOIN = "/accounts/oidc/join/"


def answer_of_provider(leaving, **form):
    address = leaving["Refresh"].removeprefix("0; url=")
    return httpx.post(address, data=form, trust_env=False, verify=False).headers["Location"]


def sign_on(subject, **fields):
    client = Client()
    leaving = client.post("/accounts/oidc/start/", fields)
    return client, client.get(answer_of_provider(leaving, sub=subject), follow=True)


def link(member, subject):
    client = cast.signed_in(member)
    leaving = client.post("/accounts/oidc/", {"password": cast.PASSWORD})
    return client.get(answer_of_provider(leaving, sub=subject), follow=True)


def test_it_is_off_by_default(client, alice):
    assert "Continue with" not in client.get("/accounts/login/").text
    assert client.post("/accounts/oidc/start/").status_code == 404
    assert client.get("/accounts/oidc/sso/login/callback/?code=a&state=b").status_code == 404


def test_a_stranger_cannot_join_a_site_that_is_by_invitation(provider, alice):
    client, page = sign_on("1")
    assert page.status_code == 403
    assert client.post(JOIN, {"username": "dana"}).status_code == 403
    assert Member.objects.count() == 1


@pytest.mark.parametrize("rule", ["invitation", "anyone", "provider"])
def test_each_rule_that_lets_a_newcomer_join(provider, alice, rule):
    provider["admits"] = rule == "provider"
    SiteSettings.objects.create(pk=1, anyone_may_join=rule == "anyone")
    client, page = sign_on("1", invitation=invite(alice).token if rule == "invitation" else "")
    assert 'value="d@example.org"' in page.text
    assert "is taken" in client.post(JOIN, {"username": "Alice"}).text
    client.post(JOIN, {"username": "dana", "email": "d@example.org"})
    dana = get_user(client)
    assert (dana.username, dana.email_state) == ("dana", "unverified")
    assert dana.invited_by == (alice if rule == "invitation" else None)
    assert not dana.has_usable_password()
    assert get_user(sign_on("1")[0]) == dana
    assert SocialAccount.objects.get().extra_data == {"name": "dana"}
    assert not SocialToken.objects.exists()


def test_an_invitation_withdrawn_meanwhile_lets_nobody_in(provider, alice):
    invitation = invite(alice)
    client, _ = sign_on("1", invitation=invitation.token)
    revoke(invitation)
    assert client.post(JOIN, {"username": "dana"}).status_code == 403


def test_an_e_mail_address_links_nothing(provider, db):
    provider["admits"] = True
    cast.member("alice", email="alice@example.org", email_state="verified")
    client, _ = sign_on("2")
    client.post(JOIN, {"username": "other", "email": "alice@example.org"})
    other = get_user(client)
    assert (other.username, other.email_state) == ("other", "unverified")
    assert SocialAccount.objects.get().user == other


def test_linking_takes_the_password_and_a_free_identity(provider, alice, bob):
    assert "Refresh" not in cast.signed_in(alice).post("/accounts/oidc/", {"password": "wrong"})
    assert "is linked" in link(alice, "1").text
    assert "belongs to another member" in link(bob, "1").text
    client, page = sign_on("1", next="/films/")
    assert (get_user(client), page.request["PATH_INFO"]) == (alice, "/films/")
    client.post("/accounts/oidc/unlink/")
    assert get_user(sign_on("1")[0]).is_anonymous


def test_the_same_subject_at_another_provider_is_a_stranger(provider, alice):
    link(alice, "1")
    provider["url"] = provider["url"].replace("127.0.0.1", "localhost")
    client, page = sign_on("1")
    assert get_user(client).is_anonymous
    assert page.status_code == 403


def test_the_second_factor_is_still_asked_for(provider, alice):
    link(alice, "1")
    TOTP.activate(alice, generate_totp_secret())
    client, page = sign_on("1")
    assert page.request["PATH_INFO"] == "/accounts/2fa/authenticate/"
    assert get_user(client).is_anonymous


def test_suspension_and_deletion_close_the_way_in(provider, alice, admin):
    link(alice, "1")
    suspend_member(admin, alice)
    assert get_user(sign_on("1")[0]).is_anonymous
    delete_account(alice)
    assert not SocialAccount.objects.exists()


def test_an_answer_works_once_and_only_in_the_browser_that_asked(provider, alice, client):
    link(alice, "1")
    callback = answer_of_provider(client.post("/accounts/oidc/start/"), sub="1")
    other = Client()
    assert "Please start again" in other.get(callback, follow=True).text
    assert get_user(other).is_anonymous
    client.get(callback)
    assert get_user(client) == alice
    assert "Please start again" in client.get(callback, follow=True).text


def test_a_failing_provider_gets_a_sentence_and_a_discreet_log(provider, alice, client, caplog):
    callback = answer_of_provider(client.post("/accounts/oidc/start/"), sub="1")
    provider["url"] += "/nothing-here"
    assert "isn’t answering" in client.get(callback, follow=True).text
    assert "isn’t answering" in client.post("/accounts/oidc/start/").text
    assert "Single sign-on failed: HTTPError" in caplog.text
    assert provider["secret"] not in caplog.text


@pytest.mark.parametrize(
    "page", ["/settings/delete/", "/accounts/email/", "/accounts/2fa/totp/activate/"]
)
def test_a_member_with_no_password_sets_one_where_it_is_needed(provider, alice, page):
    provider["admits"] = True
    client, _ = sign_on("1")
    client.post(JOIN, {"username": "dana"})
    assert client.post("/accounts/oidc/unlink/").status_code == 400
    address = client.get(page)["Location"]
    assert address.startswith("/accounts/password/set/")
    assert (
        client.post(address, dict.fromkeys(["password1", "password2"], cast.PASSWORD)).url == page
    )


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [({"URL": "http://login.example.org"}, "https"), ({"SECRET": ""}, "FILMTRUST_OIDC_SECRET")],
)
def test_the_variables_are_checked(monkeypatch, changes, complaint):
    good = {"URL": "https://login.example.org/o/films/", "CLIENT_ID": "films", "SECRET": "s"}
    monkeypatch.setattr(os, "environ", {f"FILMTRUST_OIDC_{k}": v for k, v in good.items()})
    assert environment.sign_on()["url"] == "https://login.example.org/o/films"
    os.environ.update({f"FILMTRUST_OIDC_{name}": value for name, value in changes.items()})
    with pytest.raises(ImproperlyConfigured, match=complaint):
        environment.sign_on()


@pytest.mark.parametrize("had_password", [True, False])
def test_a_reset_ends_a_link_that_the_old_password_could_have_made(provider, alice, had_password):
    link(alice, "1")
    if not had_password:
        alice.set_unusable_password()
        alice.save()
    alice.refresh_from_db()
    client, typed = Client(), dict.fromkeys(["password1", "password2"], "a-new-long-password")
    page = client.post(client.get(password_reset_path(alice)).url, typed, follow=True)
    assert ("no longer linked" in page.text) == had_password
    assert (get_user(sign_on("1")[0]) == alice) != had_password
