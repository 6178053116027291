import pytest

from accounts.models import Member
from tests import cast

PROFILE = {"display_name": "Åsa", "bio": "Noir.", "is_public": "True", "time_zone": "Europe/Oslo"}


def test_a_profile_is_saved_and_found_by_its_new_name(alice):
    client = cast.signed_in(alice)
    client.post("/settings/", {**PROFILE, "role": "administrator"})
    saved = Member.objects.values_list(*PROFILE, "role").get()
    assert saved == ("Åsa", "Noir.", True, "Europe/Oslo", "member")
    assert list(client.get("/members/?q=asa").context["page"]) == [alice]


@pytest.mark.parametrize(
    "bad", [{"time_zone": "Mars"}, {"display_name": "x" * 61}, {"is_public": "maybe"}]
)
def test_a_refused_profile_keeps_the_bio(alice, bad):
    response = cast.signed_in(alice).post("/settings/", {**PROFILE, **bad})
    assert response.status_code == 400
    assert "Noir." in response.text
    assert Member.objects.get().bio == ""


@pytest.mark.parametrize(
    ("email", "password", "stored"),
    [
        ("New@example.org", cast.PASSWORD, "new@example.org"),
        ("", cast.PASSWORD, ""),
        ("new@example.org", "wrong", "old@example.org"),
        ("Taken@example.org", cast.PASSWORD, "taken@example.org"),
    ],
)
def test_an_address_changes_only_with_the_password(db, email, password, stored):
    cast.member("other", email="taken@example.org")
    client = cast.signed_in(cast.member("zoe", email="old@example.org"))
    client.post("/accounts/email/", {"email": email, "password": password})
    assert Member.objects.get(username="zoe").email == stored
