import re

import pytest

from social.friendships import OFF_THE_SCALE, set_trust
from social.models import Friendship
from tests import cast


def listed(client, path):
    return [member.username for member in client.get(path).context["page"]]


def test_a_friend_is_added_changed_and_removed(alice, bob):
    client = cast.signed_in(alice)
    assert "If Bob picked a film" in client.get("/members/bob/trust/").text
    for value in (9, 9, 3):
        assert client.post("/members/Bob/trust/", {"trust": value}).url == "/members/bob/"
        assert Friendship.objects.get().trust == value
    assert "Your trust: 3" in client.get("/members/alice/friends/").text
    assert client.post("/members/bob/trust/remove/", {"next": "/members/"}).url == "/members/"
    assert not Friendship.objects.exists()


@pytest.mark.parametrize("value", ["0", "11", "5.5", "", "ten", "5\x00", None])
def test_trust_off_the_scale_gets_a_message(alice, bob, value):
    typed = {} if value is None else {"trust": value}
    response = cast.signed_in(alice).post("/members/bob/trust/", typed)
    assert response.status_code == 400
    assert str(OFF_THE_SCALE) in response.text
    assert not Friendship.objects.exists()


def test_nobody_lists_themselves(alice):
    response = cast.signed_in(alice).post("/members/alice/trust/", {"trust": 5})
    assert response.status_code == 400
    assert "yourself" in response.text


def test_other_peoples_values_change_no_page(alice, bob, chuck):
    client = cast.signed_in(alice)
    set_trust(alice, bob, 5)
    paths = ["/members/", "/members/bob/trust/"] + [
        f"/members/{name}/{page}"
        for name in ("alice", "bob")
        for page in ("friends/", "friends/?show=listed-by")
    ]

    def pages(in_alice, in_chuck):
        set_trust(bob, alice, in_alice)
        set_trust(bob, chuck, in_chuck)
        return [re.sub(r"\w{64}", "", client.get(path).text) for path in paths]

    assert pages(1, 10) == pages(10, 1)


def test_a_visitor_sees_only_public_friends(alice, client):
    pat, pam = (cast.member(name, is_public=True) for name in ("pat", "pam"))
    for other in (alice, pam):
        set_trust(pat, other, 5)
        set_trust(other, pat, 5)
    assert listed(client, "/members/pat/friends/") == ["pam"]
    assert listed(client, "/members/pat/friends/?show=listed-by") == ["pam"]
    assert client.get("/members/alice/friends/").status_code == 404


def test_both_lists_are_paged_without_loss(alice):
    names = {f"m{number}" for number in range(30)}
    for other in map(cast.member, names):
        set_trust(alice, other, 5)
        set_trust(other, alice, 5)
    client = cast.signed_in(alice)
    for path in ("/members/alice/friends/?", "/members/alice/friends/?show=listed-by&"):
        assert sorted(listed(client, path) + listed(client, path + "page=2")) == sorted(names)


def test_a_link_to_a_members_only_page_offers_a_visitor_sign_in(client, alice):
    response = client.get("/members/alice/friends/")
    assert response.status_code == 404
    assert (
        'href="/accounts/login/?next=/members/alice/friends/"'
        in response.text.partition("<main")[2]
    )
