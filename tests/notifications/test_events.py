import re

import pytest

from clubs.nights.planning import plan_night
from movies.conversation import add_comment, delete_comment, like_review
from movies.models import Comment
from movies.reviews import write_review
from notifications.inbox import BELL_FIRST_LOOK, KEPT, has_unread, notifications, visible_event_ids
from notifications.models import Event
from notifications.writes import prune_events
from social.friendships import block, remove_friend, set_trust
from tests import cast
from tests.racing import count_winners


def inbox(member):
    return notifications(member, visible_event_ids(member))


def news(member):
    return [(item.kind.name, item.actor.username) for item in inbox(member)]


def is_unread(member):
    return "some unread" in cast.signed_in(member).get("/films/").text


def read_all(member, meanwhile=lambda: None):
    client = cast.signed_in(member)
    events = re.search(r'name="events" value="(.*?)"', client.get("/notifications/").text)[1]
    meanwhile()
    client.post("/notifications/read/", {"events": events})


def test_comments_likes_and_new_friends_are_news(alice, bob, chuck, jaws):
    review = write_review(alice, jaws, "Teeth")
    set_trust(bob, alice, 3)
    like_review(chuck, review.pk)
    add_comment(bob, review.pk, "First")
    add_comment(chuck, review.pk, "Second")
    assert news(alice) == [
        ("commented", "chuck"),
        ("commented", "bob"),
        ("liked", "chuck"),
        ("listed", "bob"),
    ]
    assert news(bob) == [("commented", "chuck")]
    assert news(chuck) == []

    block(alice, bob)
    assert news(alice) == [("commented", "chuck"), ("liked", "chuck")]


def test_a_change_of_trust_or_a_removal_is_not_news(alice, bob):
    set_trust(bob, alice, 3)
    assert is_unread(alice)
    read_all(alice)
    before = inbox(alice)[0].event
    set_trust(bob, alice, 9)
    assert inbox(alice)[0].event == before
    assert not is_unread(alice)
    remove_friend(bob, alice)
    assert not is_unread(alice)


def test_a_conversation_left_by_a_block_rings_no_bell(alice, bob, chuck, jaws):
    review = write_review(alice, jaws, "Teeth")
    add_comment(bob, review.pk, "First")
    block(alice, bob)
    add_comment(chuck, review.pk, "Second")
    assert not is_unread(bob)


def test_the_bell_is_lit_only_while_there_is_something_to_read(alice, bob, jaws):
    comment = add_comment(bob, write_review(alice, jaws, "Teeth").pk, "First")
    assert is_unread(alice)
    delete_comment(comment)
    assert not is_unread(alice)
    set_trust(bob, alice, 3)
    prune_events()
    assert [event.kind for event in alice.events.all()] == ["listed"]


def test_news_that_came_after_the_page_stays_unread(alice, bob, chuck):
    set_trust(bob, alice, 3)
    read_all(alice, meanwhile=lambda: set_trust(chuck, alice, 3))
    assert [item.event.is_read for item in inbox(alice)] == [False, True]


@pytest.mark.django_db(transaction=True)
def test_two_hosts_can_invite_each_other_at_once(alice, bob):
    def plan(pair):
        plan_night(pair[0], "Friday", invited=[pair[1]])

    assert sum(count_winners(plan, [(alice, bob), (bob, alice)]) for _ in range(25)) == 50
    assert news(alice) == [("invited", "bob")] * 25


def flood(reader, commenter, review, count):
    comments = [Comment(member=commenter, review=review, text="More") for _ in range(count)]
    Event.objects.bulk_create(
        Event(recipient=reader, kind="commented", subject_id=comment.pk)
        for comment in Comment.objects.bulk_create(comments)
    )


def test_a_long_thread_is_read_in_part_and_cleared_at_once(
    alice, bob, jaws, django_assert_num_queries
):
    flood(alice, bob, write_review(alice, jaws, "Teeth"), 5_000)
    assert len(visible_event_ids(alice)) == KEPT
    with django_assert_num_queries(2) as queries:
        assert has_unread(alice)
    assert f"LIMIT {BELL_FIRST_LOOK}" in queries[0]["sql"]
    read_all(alice)
    assert not is_unread(alice)


def test_the_bell_looks_past_hidden_news(alice, bob, chuck, jaws):
    set_trust(chuck, alice, 3)
    flood(alice, bob, write_review(alice, jaws, "Teeth"), BELL_FIRST_LOOK)
    block(alice, bob)
    assert is_unread(alice)


def test_the_bell_stops_at_the_first_kind_that_it_may_show(
    alice, bob, jaws, django_assert_num_queries
):
    review = write_review(alice, jaws, "Teeth")
    set_trust(bob, alice, 3)
    like_review(bob, review.pk)
    add_comment(bob, review.pk, "First")
    with django_assert_num_queries(3):  # The events, her blocks and the comment.
        assert has_unread(alice)
