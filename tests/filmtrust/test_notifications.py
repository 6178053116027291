import re

from filmtrust.notifications import notifications
from movies.conversation import add_comment, like_review
from movies.reviews import write_review
from social.friendships import block, remove_friend, set_trust
from tests import cast


def news(member):
    return [(item.kind, item.row.member.username) for item in notifications(member, 10)]


def is_unread(member):
    member.refresh_from_db()
    return member.has_unread_notifications


def read_all(member):
    client = cast.signed_in(member)
    up_to = re.search(r'name="up_to" value="(.*?)"', client.get("/notifications/").text)[1]
    client.post("/notifications/read/", {"up_to": up_to})


def test_comments_likes_and_new_friends_are_news(alice, bob, chuck, jaws):
    review = write_review(alice, jaws, "Teeth")
    set_trust(bob, alice, 3)
    like_review(chuck, review.pk)
    add_comment(bob, review.pk, "First")
    add_comment(chuck, review.pk, "Second")
    assert news(alice) == [
        ("comment", "chuck"),
        ("comment", "bob"),
        ("like", "chuck"),
        ("friend", "bob"),
    ]
    assert news(bob) == [("comment", "chuck")]
    assert news(chuck) == []

    block(alice, bob)
    assert news(alice) == [("comment", "chuck"), ("like", "chuck")]


def test_a_change_of_trust_or_a_removal_is_not_news(alice, bob):
    set_trust(bob, alice, 3)
    assert is_unread(alice)
    read_all(alice)
    before = notifications(alice, 10)[0].at
    set_trust(bob, alice, 9)
    assert notifications(alice, 10)[0].at == before
    assert not is_unread(alice)
    remove_friend(bob, alice)
    assert not is_unread(alice)


def test_a_conversation_left_by_a_block_rings_no_bell(alice, bob, chuck, jaws):
    review = write_review(alice, jaws, "Teeth")
    add_comment(bob, review.pk, "First")
    block(alice, bob)
    add_comment(chuck, review.pk, "Second")
    assert not is_unread(bob)
