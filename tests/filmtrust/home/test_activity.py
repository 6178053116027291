from datetime import date, timedelta

import pytest
from django.utils import timezone

from filmtrust.home.activity import CARDS_PER_PAGE, FILMS_PER_CARD, friends_activity
from filmtrust.home.stream import Place
from movies.diary import log_viewing
from movies.lists import create_list
from movies.models import Rating
from movies.ratings import save_ratings
from movies.reviews import write_review
from social.friendships import set_trust
from tests import cast


@pytest.fixture(autouse=True)
def _friends(alice, bob):
    set_trust(alice, bob, 5)


def outline(viewer):
    return [(card.verb, card.day.day, card.count) for card in friends_activity(viewer).cards]


def test_a_run_ends_with_its_day_and_drops_no_review(alice, bob, clock):
    for day in (3, 10):
        for minute in range(9):
            clock(f"2031-03-{day:02} 12:{minute:02}")
            film = cast.film(f"Film {day} {minute}")
            cast.rate(bob, film, 3)
            if minute >= 7:
                write_review(bob, film, "Good")
    clock("2031-03-11 12:00")
    create_list(bob, "Best")
    days = [[("reviewed", day, 1)] * 2 + [("rated", day, 7)] for day in (10, 3)]
    assert outline(alice) == [("listed", 11, 1), *days[0], *days[1]]
    assert len(friends_activity(alice).cards[-1].verdicts) == FILMS_PER_CARD
    assert "rated 7 films" in cast.signed_in(alice).get("/").text


@pytest.mark.parametrize(("on_a_viewing", "stars"), [(True, 3), (False, None)])
def test_a_rewatchs_stars_stay_off_an_earlier_review(alice, bob, jaws, on_a_viewing, stars):
    if on_a_viewing:
        log_viewing(bob, jaws, watched_on=date(2020, 1, 1), half_stars=3, text="Dull")
    else:
        cast.rate(bob, jaws, 1.5)
        write_review(bob, jaws, "Dull")
        assert friends_activity(alice).cards[0].review.half_stars == 3
    log_viewing(bob, jaws, watched_on=timezone.localdate(), half_stars=8, rewatch=True)
    rewatch, review = friends_activity(alice).cards
    assert (rewatch.verdicts[0].half_stars, review.review.half_stars) == (8, stars)


def test_a_film_that_friends_saw_together_is_one_card(alice, bob, chuck, jaws, clock):
    set_trust(alice, chuck, 5)
    log_viewing(bob, jaws, watched_on=date(2031, 3, 17), half_stars=7)
    log_viewing(bob, cast.film("Kes"), watched_on=date(2031, 3, 16))
    clock("2031-03-19 08:00")
    log_viewing(chuck, jaws, watched_on=date(2031, 3, 17), half_stars=2)
    assert outline(alice) == [("watched", 17, 2), ("watched", 16, 1)]
    assert friends_activity(alice).cards[0].verdicts == [(chuck, jaws, 2), (bob, jaws, 7)]


def test_imports_private_entries_and_strangers_stay_out(alice, bob, chuck, jaws):
    save_ratings(bob, [Rating(film=jaws, half_stars=8, imported=True)])
    write_review(bob, jaws, "For myself", only_me=True)
    cast.rate(chuck, jaws, 1)
    assert outline(alice) == []


@pytest.mark.parametrize("all_at_once", [False, True])
@pytest.mark.parametrize("entries_per_page", [100, 6])
def test_older_pages_go_on_where_the_last_one_stopped(
    alice, all_at_once, entries_per_page, monkeypatch
):
    for module in ("activity", "stream"):
        monkeypatch.setattr(f"filmtrust.home.{module}.ENTRIES_PER_PAGE", entries_per_page)
    friends = [cast.member(f"friend{number}") for number in range(CARDS_PER_PAGE + 2)]
    for friend in friends:
        set_trust(alice, friend, 5)
        cast.rate(friend, cast.film(friend.username), 3)
    if all_at_once:
        Rating.objects.update(posted_at=timezone.now())
    first = friends_activity(alice, Place(timezone.now() + timedelta(1), 0))
    second = friends_activity(alice, first.older_than)
    assert [card.member for card in first.cards + second.cards] == friends[::-1]
    assert (len(first.cards), second.older_than) == (min(CARDS_PER_PAGE, entries_per_page), None)


@pytest.mark.parametrize("before", ["0001-01-01T00:00+14:00", "9999-12-31T23:59-12:00", "soon"])
def test_an_impossible_place_is_a_404(alice, before):
    assert cast.signed_in(alice).get("/", {"before": before}).status_code == 404
