from social.friendships import block, set_trust
from social.models import Block, Friendship
from tests import cast


def test_a_block_ends_both_friendships_and_stops_new_ones(alice, bob):
    set_trust(alice, bob, 5)
    set_trust(bob, alice, 5)
    client = cast.signed_in(alice)
    assert "Block Bob?" in client.get("/members/bob/block/").text
    for _ in range(2):
        assert "@bob" in client.post("/members/bob/block/", follow=True).text
    assert not Friendship.objects.exists()
    assert cast.signed_in(bob).post("/members/alice/trust/", {"trust": 5}).status_code == 404
    client.post("/members/bob/unblock/")
    assert client.post("/members/bob/trust/", {"trust": 5}).status_code == 302


def test_the_blocked_member_neither_sees_nor_lifts_the_block(alice, bob):
    block(alice, bob)
    page = cast.signed_in(bob).post("/members/alice/unblock/", follow=True).text
    assert "alice" not in page.lower()
    assert Block.objects.exists()


def test_nobody_is_offered_a_block_of_themselves(alice):
    assert cast.signed_in(alice).get("/members/alice/block/").status_code == 400
