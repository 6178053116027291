from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from zoneinfo import ZoneInfo

import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import DatabaseError, connection
from django.db.models import Count
from django.utils import timezone

from accounts.models import Member
from common.prepared import prepared
from movies.conversation import like_review
from movies.reviews import write_review
from movies.shown_reviews import shown_by_id, shown_reviews
from social.friendships import block
from social.visibility import prepared_for_viewer
from tests import cast


@prepared
def names(ids, but):
    members = Member.objects.filter(pk__in=ids).exclude(pk=but).exclude(bio__contains="100%")
    return members.order_by("username").values_list("username", flat=True)


def test_each_call_fills_in_its_own_ids(alice, bob, chuck):
    assert names([alice.pk, bob.pk, chuck.pk], bob.pk) == ["alice", "chuck"]
    assert names({bob.pk}, alice.pk) == ["bob"]
    assert names([], alice.pk) == []


@pytest.mark.parametrize("value", ["1) OR (1=1", "1", 1.5, None])
def test_nothing_but_whole_numbers_reaches_the_sql(db, value):
    with pytest.raises((TypeError, ValueError)):
        names([value], 1)


def test_text_stays_text(alice):
    @prepared
    def named(name):
        return Member.objects.filter(username=name)

    assert named("alice") == [alice]
    assert named("x' OR '1'='1") == []


def test_a_value_can_be_compared_with_a_count(alice, bob, admin):
    @prepared
    def roles_of_at_least(count):
        roles = Member.objects.values("role").annotate(holders=Count("pk"))
        return roles.filter(holders__gte=count).values_list("role", flat=True)

    assert roles_of_at_least(2) == ["member"]
    assert roles_of_at_least(3) == []


def test_a_moment_is_compared_exactly_in_any_time_zone(alice):
    @prepared
    def joined_since(moment):
        return Member.objects.filter(joined_at__gte=moment)

    moment = alice.joined_at.astimezone(ZoneInfo("Pacific/Auckland"))
    assert joined_since(moment) == [alice]
    assert joined_since(moment + timedelta(microseconds=1)) == []


def test_threads_use_their_own_connections(transactional_db, alice):
    def ask():
        try:
            return names([alice.pk], 0)
        finally:
            connection.close()

    assert names([alice.pk], 0) == ["alice"]
    with ThreadPoolExecutor() as pool:
        assert pool.submit(ask).result() == ["alice"]


def test_every_viewer_gets_what_the_queryset_itself_gives(alice, bob, chuck, jaws):
    dora = cast.member("dora", is_public=True)
    ids = [write_review(author, jaws, "Teeth").pk for author in (alice, bob, dora)]
    ids.append(write_review(alice, jaws, "Private", only_me=True).pk)
    like_review(bob, ids[2])
    block(chuck, bob)

    def seen(reviews):
        return sorted((r.pk, r.member.username, r.like_count, r.is_liked) for r in reviews)

    viewers = (alice, bob, chuck, AnonymousUser())
    results = [seen(shown_by_id(viewer, ids)) for viewer in viewers]
    assert results == [seen(shown_reviews(viewer)) for viewer in viewers]
    assert list(map(len, results)) == [4, 3, 2, 1]


def test_a_query_can_know_nothing_of_the_viewer_but_their_id(alice):
    @prepared_for_viewer
    def same_role(viewer):
        return Member.objects.filter(role=viewer.role)

    with pytest.raises(DatabaseError):
        same_role(alice)


@pytest.mark.parametrize("clock", [timezone.now, lambda: timezone.now().date()])
def test_a_query_that_reads_the_clock_fails_at_once(db, clock):
    @prepared
    def joined(ids):
        return Member.objects.filter(pk__in=ids, joined_at__date__lte=clock())

    with pytest.raises(TypeError, match="for ever"):
        joined([1])
