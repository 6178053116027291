import math
import random
from collections import Counter

import pytest

from movies.reviews import write_review
from recommend.engine.walks import TRUST_MASK, row
from recommend.network import current_network, network_for
from recommend.refitting import site_tables
from recommend.trusted import in_trust_order
from social.friendships import remove_friend, set_trust
from social.models import TRUST_VALUES, Friendship
from social.passed_on import draw_passed_on
from tests import cast


def blurred_value(member, friend):
    return next(t for t in TRUST_VALUES if draw_passed_on(member.pk, friend.pk, t) != t)


@pytest.mark.parametrize("trust", [1, 6, 10])
def test_the_chance_of_a_value_falls_with_its_distance_from_the_true_one(trust):
    drawn = Counter(draw_passed_on(member, 7, trust) for member in range(5000))
    weights = {value: math.exp(-abs(value - trust) / 3) for value in TRUST_VALUES}
    expected = {value: weight / sum(weights.values()) for value, weight in weights.items()}
    assert {value: count / 5000 for value, count in drawn.items()} == pytest.approx(
        expected, abs=0.02
    )


def test_nobody_can_repeat_the_draw_without_the_secret_key(settings):
    ours = [draw_passed_on(member, 7, 5) for member in range(30)]
    settings.SECRET_KEY = "another key"
    assert [draw_passed_on(member, 7, 5) for member in range(30)] != ours


def test_giving_a_value_again_draws_nothing_new(alice, bob, settings):
    trust = blurred_value(alice, bob)
    set_trust(alice, bob, trust)
    first = Friendship.objects.get().passed_on
    remove_friend(alice, bob)
    for value in (11 - trust, trust):
        set_trust(alice, bob, value)
    for number in range(5):
        assert Friendship.objects.get().passed_on == first
        settings.SECRET_KEY = f"the key after restore {number}"
        set_trust(alice, bob, trust)


def test_only_the_giver_gets_the_true_value(alice, bob):
    trust = blurred_value(alice, bob)
    set_trust(alice, bob, trust)

    def value_in(network):
        return row(network.outward, alice.pk).item() & TRUST_MASK

    assert value_in(network_for(alice)) == trust
    others = value_in(network_for(bob)), value_in(current_network()), site_tables()[1].trust.item()
    assert others == (Friendship.objects.get().passed_on,) * 3


def test_an_exact_site_says_so_and_changes_no_stored_value(alice, bob, chuck, settings):
    client, trust = cast.signed_in(alice), blurred_value(alice, chuck)
    set_trust(alice, bob, blurred_value(alice, bob))
    blurred = Friendship.objects.get().passed_on
    assert "blurred copy" in client.get("/members/chuck/trust/").text
    settings.EXACT_TRUST = True
    assert "exactly in other members" in client.get("/members/chuck/trust/").text
    set_trust(alice, chuck, trust)
    settings.EXACT_TRUST = False
    stored = dict(Friendship.objects.values_list("friend", "passed_on"))
    assert stored == {bob.pk: blurred, chuck.pk: trust}


@pytest.mark.parametrize(("is_exact", "values"), [(False, 200), (True, 10)])
def test_probing_the_order_of_reviews(alice, bob, jaws, settings, is_exact, values):
    """Alice lists Bob and ten yardsticks, 1 to 10, and reads where each friend of Bob's falls."""
    settings.EXACT_TRUST = is_exact
    draw, given, yardsticks = random.Random(1), {}, {}
    set_trust(alice, bob, 10)
    for value in TRUST_VALUES:
        yardstick = cast.member(f"yardstick{value}")
        set_trust(alice, yardstick, value)
        yardsticks[write_review(yardstick, jaws, "Teeth").pk] = value
    for number in range(values):
        subject, value = cast.member(f"subject{number}"), draw.choice(TRUST_VALUES)
        set_trust(bob, subject, value)
        given[write_review(subject, jaws, "Teeth").pk] = value
    right, guess = 0, None
    for review_id in in_trust_order(alice, jaws, 99).first_ids:  # A tie goes to the nearer.
        guess = yardsticks.get(review_id, guess)
        right += given.get(review_id) == guess
    assert right == values if is_exact else right < 0.4 * values
