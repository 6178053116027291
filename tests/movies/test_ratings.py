import random

import pytest
from django.core.exceptions import ValidationError
from django.db import IntegrityError

from movies import tallies
from movies.models import Film, Rating
from movies.privacy import set_only_me
from movies.ratings import OFF_THE_SCALE, clear_ratings, rate_film
from tests import cast


def tally(film):
    return Film.objects.values_list("rating_count", "average").get(pk=film.pk)


def test_a_member_is_one_vote(alice, bob, jaws):
    cast.rate(alice, jaws, 1)
    cast.rate(alice, jaws, 4)
    cast.rate(bob, jaws, 2.5)
    assert tally(jaws) == (2, 3.25)
    clear_ratings(alice, [jaws.pk])
    clear_ratings(alice, [jaws.pk])
    assert tally(jaws) == (1, 2.5)


def test_an_only_me_rating_stays_private_when_its_stars_change(alice, jaws):
    cast.rate(alice, jaws, 1, only_me=True)
    cast.signed_in(alice).post(f"/films/{jaws.pk}/rate/", {"stars": "3"})
    assert Rating.objects.values_list("half_stars", "only_me").get() == (6, True)
    assert tally(jaws) == (0, None)


def test_tallies_equal_a_recount_after_any_changes(alice, bob, chuck, jaws):
    films = [jaws, cast.film("Alien", 1979)]
    draw = random.Random(1)
    for _ in range(80):
        member, film = draw.choice([alice, bob, chuck]), draw.choice(films)
        if draw.random() < 0.2:
            clear_ratings(member, [film.pk])
        elif draw.random() < 0.3:
            set_only_me(member, film, only_me=draw.random() < 0.3)
        else:
            rate_film(member, film, draw.randint(1, 8), only_me=draw.random() < 0.2)
        stored = Film.objects.values_list("histogram", "rating_count", "average").order_by("pk")
        kept = list(stored.all())
        tallies.recount([film.pk for film in films])
        assert list(stored.all()) == kept


@pytest.mark.parametrize("stars", ["0", "4.5", "3.25", "-1", "", "x", "NaN", "1e999", "3\x00"])
def test_stars_off_the_scale_are_refused_with_a_message(alice, jaws, stars):
    response = cast.signed_in(alice).post(f"/films/{jaws.pk}/rate/", {"stars": stars})
    assert response.status_code == 400
    assert str(OFF_THE_SCALE) in response.text
    assert not Rating.objects.exists()


def test_the_write_and_the_database_both_guard_the_scale(alice, jaws):
    with pytest.raises(ValidationError):
        rate_film(alice, jaws, 9)
    with pytest.raises(IntegrityError):
        Rating.objects.create(member=alice, film=jaws, half_stars=0)
