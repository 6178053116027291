import pytest

from accounts.models import Member
from social.friendships import block
from tests import cast


def found(viewer, text):
    response = cast.signed_in(viewer).get("/members/", {"q": text})
    return [member.username for member in response.context["page"]]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("ZOE", ["z1"]),
        ("Ångström zoë", ["z1"]),
        ("ИВАН", ["ivan_k"]),
        ("@Ivan_K", ["ivan_k"]),
        ("o'brien", ["ann"]),
        ("ann", ["ann", "joanna"]),
        ("%", []),
        ("_", []),
    ],
)
def test_search_ignores_case_and_accents(bob, text, expected):
    names = {"z1": "Zoë Ångström", "ivan_k": "Иван", "ann": "A. O’Brien", "joanna": ""}
    Member.objects.bulk_create(Member(username=u, display_name=name) for u, name in names.items())
    assert found(bob, text) == expected


def test_blocked_and_suspended_members_are_not_found(alice, bob):
    cast.member("gone", is_active=False)
    block(bob, alice)
    assert found(alice, "bob") == found(alice, "gone") == []
    assert found(alice, "") == ["alice"]


def test_a_nul_is_refused_with_a_message(alice):
    assert cast.signed_in(alice).get("/members/", {"q": "a\x00"}).status_code == 400
