from datetime import date

import pytest
from django.utils import timezone

from filmtrust.home.activity import FILMS_PER_RUN, RUNS_PER_PAGE, friends_activity
from movies.diary import log_viewing
from movies.models import Rating
from movies.ratings import save_ratings
from movies.reviews import write_review
from social.friendships import set_trust
from tests import cast


def test_a_run_by_one_friend_folds_into_one_item(alice, bob, chuck, jaws):
    set_trust(alice, bob, 5)
    set_trust(alice, chuck, 5)
    cast.rate(chuck, jaws, 2)
    for number in range(9):
        cast.rate(bob, cast.film(f"Film {number}"), 3)
    write_review(bob, jaws, "Teeth")

    newer, older = friends_activity(alice).runs
    assert (newer.member, newer.summary) == (bob, [("reviewed", 1), ("rated", 9)])
    assert len(newer.films) == FILMS_PER_RUN
    assert (older.member, older.films) == (chuck, [(jaws, 4)])
    assert "reviewed a film and rated nine films" in cast.signed_in(alice).get("/").text


def test_logging_with_stars_is_one_piece_of_news(alice, bob, jaws):
    set_trust(alice, bob, 5)
    log_viewing(bob, jaws, watched_on=date(2020, 1, 1), half_stars=7)
    (run,) = friends_activity(alice).runs
    assert (run.summary, run.films) == ([("watched", 1)], [(jaws, 7)])


def test_imports_private_entries_and_strangers_stay_out(alice, bob, chuck, jaws):
    set_trust(alice, bob, 5)
    save_ratings(bob, [Rating(film=jaws, half_stars=8, imported=True)])
    write_review(bob, jaws, "For myself", only_me=True)
    cast.rate(chuck, jaws, 1)
    assert friends_activity(alice).runs == []


@pytest.mark.parametrize("all_at_once", [False, True])
def test_older_pages_go_on_where_the_last_one_stopped(alice, jaws, all_at_once):
    friends = [cast.member(f"friend{number}") for number in range(RUNS_PER_PAGE + 2)]
    for friend in friends:
        set_trust(alice, friend, 5)
        cast.rate(friend, jaws, 3)
    if all_at_once:
        Rating.objects.update(posted_at=timezone.now())
    first = friends_activity(alice)
    second = friends_activity(alice, first.older_than)
    assert [run.member for run in first.runs + second.runs] == friends[::-1]
    assert second.older_than is None


@pytest.mark.parametrize("before", ["0001-01-01T00:00+14:00", "9999-12-31T23:59-12:00", "soon"])
def test_an_impossible_place_is_a_404(alice, bob, before):
    set_trust(alice, bob, 5)
    assert cast.signed_in(alice).get("/", {"before": before}).status_code == 404
