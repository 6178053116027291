import pytest
from django.core.exceptions import ValidationError

from clubs.nights.planning import plan_night
from clubs.nights.voting import vote
from filmtrust.moderation.merging import merge_films
from filmtrust.moderation.reports import send_report
from movies.conversation import add_comment, like_review
from movies.diary import edit_viewing, log_viewing
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.privacy import set_only_me
from movies.ratings import clear_ratings, rate_film
from movies.reviews import write_review
from tests import cast
from tests.racing import count_winners


def writes_about(film, alice, bob):
    viewing = log_viewing(alice, film, half_stars=3)
    film_list, night = create_list(bob, "Sharks"), plan_night(bob, "Friday", invited=[])
    hidden = {"watched_on": None, "half_stars": 3, "rewatch": False, "tags": [], "only_me": True}
    return [
        lambda: rate_film(bob, film, 5),
        lambda: clear_ratings(bob, [film.pk]),
        lambda: log_viewing(bob, film),
        lambda: edit_viewing(viewing, **hidden),
        lambda: write_review(bob, film, "Teeth"),
        lambda: set_mark(bob, film, "watchlist"),
        lambda: set_only_me(bob, film, only_me=True),
        lambda: add_to_list(film_list, film),
        lambda: send_report(bob, film, "A duplicate"),
        lambda: vote(bob, night, film),
    ]


def test_a_write_to_a_film_that_has_just_been_merged_is_refused(alice, bob, jaws):
    copy = cast.film("Jaws", 1976)
    writes = writes_about(copy, alice, bob)
    merge_films(copy.pk, jaws.pk)
    for write in writes:
        with pytest.raises(ValidationError, match="has just been"):
            write()


def test_writes_that_race_with_a_merge_win_or_are_refused(
    transactional_db, alice, bob, chuck, jaws
):
    for year in range(1976, 1980):
        copy = cast.film("Jaws", year)
        review = write_review(alice, copy, f"Of {year}")
        calls = [
            *writes_about(copy, alice, bob),
            lambda review=review: like_review(chuck, review.pk),
            lambda review=review: add_comment(chuck, review.pk, "Yes"),
            lambda copy=copy: merge_films(copy.pk, jaws.pk),
        ]
        assert count_winners(lambda call: call(), calls) >= 3
        jaws.refresh_from_db()
        assert jaws.rating_count == jaws.ratings.shared().count()
