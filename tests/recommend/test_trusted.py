from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.utils import timezone

from accounts.models import Member
from movies.models import Rating, Review
from movies.tallies import recount
from recommend.engine import recommended
from recommend.network import current_network, network_for
from recommend.trusted import Recommended, WhyNone, in_trust_order, recommended_rating
from social.changes import changing_network, edges_touching
from social.friendships import block, set_trust
from social.models import Friendship
from social.visibility import blocked_ids
from tests import cast


@pytest.fixture(params=["all raters", "near levels"])
def _either_route(request, monkeypatch):
    if request.param == "near levels":
        monkeypatch.setattr(recommended, "FEW_RATERS", 0)
        monkeypatch.setattr("recommend.trusted._StoredRaters.__len__", lambda _: 10**6)


def ask(viewer, film):
    film.refresh_from_db()
    return recommended_rating(viewer, film)


@pytest.mark.usefixtures("_either_route")
class TestRecommendedRating:
    def test_alice_sees_three_and_a_half_for_jaws(self, alice, bob, chuck, jaws):
        set_trust(alice, bob, 9)
        set_trust(alice, chuck, 3)
        for rater, stars in ((alice, 0.5), (bob, 4), (chuck, 2)):
            cast.rate(rater, jaws, stars)
        both = [bob.pk, chuck.pk]
        assert ask(alice, jaws) == Recommended(7, None, 1, both, both)

    def test_says_why_there_is_none(self, alice, bob, chuck, jaws):
        assert ask(alice, jaws) == Recommended(why_none=WhyNone.NO_FRIENDS)
        set_trust(alice, bob, 9)
        assert ask(alice, jaws) == Recommended(why_none=WhyNone.UNRATED)
        cast.rate(chuck, jaws, 2)
        assert ask(alice, jaws) == Recommended(why_none=WhyNone.OUT_OF_REACH)

    def test_only_me_and_blocked_raters_are_passed_through(self, alice, bob, chuck, jaws):
        dora = cast.member("dora")
        for member, friend in ((alice, bob), (bob, chuck), (chuck, dora)):
            set_trust(member, friend, 5)
        cast.rate(bob, jaws, 4, only_me=True)
        cast.rate(chuck, jaws, 3)
        cast.rate(dora, jaws, 1)
        assert ask(alice, jaws).half_stars == 6
        block(chuck, alice)
        assert ask(alice, jaws) == Recommended(2, None, 3, [dora.pk], [bob.pk])

    def test_a_suspended_member_neither_rates_nor_leads_on(self, alice, bob, chuck, jaws):
        set_trust(alice, bob, 5)
        set_trust(bob, chuck, 5)
        cast.rate(bob, jaws, 4)
        cast.rate(chuck, jaws, 1)
        for is_active, expected in ((True, 8), (False, None), (True, 8)):
            with changing_network() as changed:
                Member.objects.filter(pk=bob.pk).update(is_active=is_active)
                changed.extend(edges_touching(bob))
            assert ask(alice, jaws).half_stars == expected


def test_a_ring_of_fake_accounts_that_nobody_trusts_moves_nothing(alice, bob, chuck, jaws):
    real, films = [alice, bob, chuck], [jaws, cast.film("Spam")]
    for member, friend, stars in ((alice, bob, 1), (bob, chuck, 2), (chuck, alice, 0.5)):
        set_trust(member, friend, 4)
        cast.rate(member, jaws, stars)

    def ratings():
        return [ask(member, film).half_stars for member in real for film in films]

    assert ratings() == [4, None, 1, None, 2, None]
    fakes = Member.objects.bulk_create(Member(username=f"fake{n}") for n in range(1000))
    with changing_network() as changed:
        changed.extend(
            (fake.pk, friend.pk) for n, fake in enumerate(fakes) for friend in [fakes[n - 1], *real]
        )
        Friendship.objects.bulk_create(
            Friendship(member_id=member, friend_id=friend, trust=10, passed_on=10)
            for member, friend in changed
        )
    Rating.objects.bulk_create(
        Rating(member=fake, film=film, half_stars=8) for fake in fakes for film in films
    )
    recount([film.pk for film in films])
    assert ratings() == [4, None, 1, None, 2, None]
    assert ask(fakes[0], films[1]).half_stars == 8


def test_review_order(alice, bob, chuck, jaws, settings):
    settings.EXACT_TRUST = True
    far, as_far, stranger = (cast.member(name) for name in ("far", "as_far", "stranger"))
    for edge in ((alice, bob, 6), (alice, chuck, 2), (bob, far, 9), (chuck, as_far, 6)):
        set_trust(*edge)
    oldest_first = [alice, chuck, bob, bob, far, as_far, stranger, stranger]
    start = timezone.now()
    ids = [
        Review.objects.create(member=author, film=jaws, posted_at=start + timedelta(days=n)).pk
        for n, author in reversed(list(enumerate(oldest_first)))
    ][::-1]
    assert in_trust_order(alice, jaws, 8).first_ids == [ids[n] for n in (0, 4, 3, 2, 5, 1, 7, 6)]
    Member.objects.update(is_public=True)
    assert in_trust_order(AnonymousUser(), jaws, 8).first_ids == ids[::-1]
    assert in_trust_order(alice, jaws, 2) == ([ids[0], ids[4]], 8)
    assert in_trust_order(alice, cast.film("Alien"), 8) == ([], 0)


@pytest.mark.usefixtures("_either_route")
def test_a_page_takes_three_queries_even_after_a_change(
    alice, bob, jaws, django_assert_num_queries
):
    set_trust(alice, bob, 9)
    cast.rate(bob, jaws, 4)
    current_network()
    set_trust(alice, bob, 3)
    blocked_ids(alice)
    with django_assert_num_queries(3):
        network = network_for(alice)
        recommended_rating(alice, jaws, network)
        in_trust_order(alice, jaws, 8, network)
