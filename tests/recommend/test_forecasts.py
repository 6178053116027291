import pytest
from django.contrib.auth.models import AnonymousUser
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Member
from recommend.forecasts import forecasts
from recommend.histories import own_history
from recommend.models import StoredModel
from recommend.refitting import refit
from recommend.stored_model import current_model
from social.friendships import block, set_trust
from tests import cast


def expected(member, film):
    return forecasts(member, [film.pk])[film.pk].expected


def test_exists_with_no_model_ratings_or_friends(alice, jaws):
    forecast = forecasts(alice, [jaws.pk])[jaws.pk]
    assert 1 <= forecast.low <= forecast.half_stars <= forecast.high <= 8
    assert forecast.knows_little


def test_a_visitor_has_none(jaws):
    assert forecasts(AnonymousUser(), [jaws.pk]) == {}


@pytest.mark.parametrize("only_me", [False, True])
def test_my_new_rating_moves_my_forecasts_at_once(alice, bob, jaws, only_me):
    cast.rate(bob, jaws, 3)
    refit()
    before = expected(alice, jaws)
    cast.rate(alice, cast.film("Alien"), 0.5, only_me=only_me)
    assert expected(alice, jaws) < before - 0.1


def test_a_friend_counts_for_more_the_more_i_trust_them(alice, bob, jaws):
    cast.rate(bob, jaws, 0.5)
    alone = expected(alice, jaws)
    set_trust(alice, bob, 3)
    doubting = expected(alice, jaws)
    set_trust(alice, bob, 10)
    assert expected(alice, jaws) < doubting < alone


def test_other_peoples_trust_in_my_friend_is_not_mine(alice, bob, chuck, jaws):
    cast.rate(bob, jaws, 0.5)
    set_trust(alice, bob, 3)
    before = expected(alice, jaws)
    set_trust(chuck, bob, 10)
    set_trust(bob, alice, 10)
    assert expected(alice, jaws) == before


@pytest.mark.parametrize("how", ["only me", "blocked", "suspended"])
def test_a_hidden_rating_is_not_a_friends_rating(alice, bob, jaws, how):
    alone = expected(alice, jaws)
    set_trust(alice, bob, 10)
    cast.rate(bob, jaws, 0.5, only_me=how == "only me")
    if how == "blocked":
        block(bob, alice)
    if how == "suspended":
        Member.objects.filter(pk=bob.pk).update(is_active=False)
    assert expected(alice, jaws) == alone


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:-100], bytes.swapcase])
def test_a_damaged_model_gives_way_to_the_blank_one(alice, bob, jaws, damage):
    blank = expected(alice, jaws)
    cast.rate(bob, jaws, 0.5)
    refit()
    StoredModel.objects.update(data=damage(bytes(StoredModel.objects.get().data)))
    assert expected(alice, jaws) == blank


def test_takes_one_query_once_the_model_is_held(alice, bob, jaws, django_assert_num_queries):
    cast.rate(bob, jaws, 3)
    refit()
    with django_assert_num_queries(3):  # The model and her blocks are read the first time.
        expected(alice, jaws)
    with django_assert_num_queries(1):
        forecasts(alice, range(1, 49))


@pytest.mark.skipif(connection.vendor != "sqlite", reason="PostgreSQL keeps large values apart")
def test_no_page_reads_past_the_stored_model_to_find_its_stamp(alice, jaws):
    refit()
    with CaptureQueriesContext(connection) as queries:
        forecasts(alice, [jaws.pk])
        own_history(alice)
        current_model()
    stamped = [each["sql"] for each in queries if 'storedmodel"."stamp"' in each["sql"]]
    plans = [connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall() for sql in stamped]
    steps = [step[-1] for plan in plans for step in plan if "storedmodel" in step[-1]]
    assert ["COVERING INDEX" in step for step in steps] == [True] * 3
