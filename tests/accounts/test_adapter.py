import pytest
from allauth.account.adapter import get_adapter

from tests import cast


def sign_in(client, login, password=cast.PASSWORD):
    return client.post("/accounts/login/", {"login": login, "password": password}, follow=True)


@pytest.mark.parametrize("login", ["zoe", " ZOE ", "Zoe@Example.org"])
def test_sign_in_by_name_or_address_in_any_case(db, client, login):
    zoe = cast.member("zoe", email="zoe@example.org")
    assert sign_in(client, login).context["user"] == zoe


def test_five_wrong_passwords_lock_that_account_only(alice, bob, client):
    for _ in range(5):
        assert "don’t match" in sign_in(client, "alice", "wrong").text
    assert "Too many wrong attempts" in sign_in(client, "alice").text
    assert sign_in(client, "bob").context["user"] == bob


def test_a_suspended_member_is_told_so_once_they_prove_who_they_are(db, client):
    cast.member("zoe", is_active=False)
    assert "suspended" not in sign_in(client, "zoe", "wrong").text
    response = sign_in(client, "zoe")
    assert "This account is suspended" in response.text
    assert not response.context["user"].is_authenticated


def test_changing_the_password_signs_out_other_browsers(alice):
    here, elsewhere = cast.signed_in(alice), cast.signed_in(alice)
    new = {"password1": "another-long-one", "password2": "another-long-one"}
    here.post("/accounts/password/change/", {"oldpassword": cast.PASSWORD, **new})
    assert [client.get("/settings/").status_code for client in (here, elsewhere)] == [200, 302]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "address"),
    [
        (0, "192.0.2.1", "127.0.0.1"),
        (1, "192.0.2.1, 192.0.2.2", "192.0.2.2"),
        (2, "192.0.2.1, 192.0.2.2, 192.0.2.3", "192.0.2.2"),
        (2, "192.0.2.1", "192.0.2.1"),
        (2, "", "127.0.0.1"),
        (1, "unknown", "127.0.0.1"),
    ],
)
def test_any_number_of_hops_can_sign_in(alice, client, settings, proxies, forwarded, address):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    client.defaults["HTTP_X_FORWARDED_FOR"] = forwarded
    response = sign_in(client, "alice")
    assert response.context["user"] == alice
    assert get_adapter().get_client_ip(response.wsgi_request) == address
