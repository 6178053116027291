import pytest
from django.test import Client

from accounts.administration import update_site
from accounts.models import Member
from tests import cast
from tests.accounts.joining import details

SIGN_UP = "/accounts/signup/"


@pytest.fixture
def open_site(db):
    cast.member("alice", email="alice@example.org")
    update_site(club_name="", anyone_may_join=True)


def test_sign_up_is_by_invitation_unless_opened(alice, client):
    assert "by invitation" in client.get(SIGN_UP).text
    assert client.post(SIGN_UP, details()).status_code == 403
    assert Member.objects.count() == 1


def test_a_newcomer_is_signed_in_and_members_only(open_site, client, mailoutbox):
    typed = details("Zoe.B", display_name="Zoë", email="Zoe@Example.org", time_zone="Asia/Tokyo")
    assert client.post(SIGN_UP, typed).url == "/welcome/"
    zoe = client.get("/settings/").context["user"]
    assert (zoe.username, zoe.email, zoe.time_zone) == ("zoe.b", "zoe@example.org", "Asia/Tokyo")
    assert (zoe.is_public, zoe.role, mailoutbox) == (False, "member", [])


def test_an_unknown_time_zone_becomes_utc(open_site, client):
    client.post(SIGN_UP, details(time_zone="../../etc"))
    assert Member.objects.get(username="zoe").time_zone == "UTC"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"username": "ALICE"}, "is taken"),
        ({"username": "zoë"}, "letters a to z"),
        ({"username": ".."}, "letters a to z"),
        ({"username": "z" * 31}, "at most 30"),
        ({"username": "z\x00"}, "Null characters"),
        ({"display_name": "Z\x07"}, "control character"),
        ({"email": "z" * 250 + "@example.org"}, "at most 254"),
        ({"password1": "password1", "password2": "password1"}, "too common"),
        ({"password2": "something-else"}, "same password"),
    ],
)
def test_bad_details_get_a_message(open_site, client, changes, message):
    response = client.post(SIGN_UP, details(**changes))
    assert response.status_code == 400
    assert message in response.text
    assert Member.objects.count() == 1


def test_a_whole_club_joins_and_signs_in_from_one_address(open_site):
    for number in range(65):
        assert Client().post(SIGN_UP, details(f"m{number}")).status_code == 302
        credentials = {"login": f"m{number}", "password": cast.PASSWORD}
        assert Client().post("/accounts/login/", credentials).url == "/"


def test_past_the_limit_sign_up_is_refused_in_our_layout(open_site, client, settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    Client().post(SIGN_UP, details("first"))
    response = client.post(SIGN_UP, details("second"))
    assert response.status_code == 429
    assert "intermission" in response.text


def test_a_newcomer_is_shown_with_the_capitals_they_typed(open_site, client):
    client.post(SIGN_UP, details("McZoe"))
    assert str(Member.objects.get(username="mczoe")) == "McZoe"


@pytest.mark.parametrize(("typed", "shown"), [("\u200b \u200b", "zoe"), ("\u202eZoë", "Zoë")])
def test_a_name_always_shows_and_turns_no_sentence_round(open_site, client, typed, shown):
    client.post(SIGN_UP, details(display_name=typed))
    assert str(Member.objects.get(username="zoe")) == shown


def test_an_address_holds_no_control_character(open_site, client):
    response = client.post(SIGN_UP, details(email='"zoe\x01"@example.org'))
    assert (response.status_code, "control character" in response.text) == (400, True)
