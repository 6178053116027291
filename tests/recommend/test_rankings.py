from types import SimpleNamespace

import numpy as np
import pytest

from movies.genres import Genre
from movies.marks import set_mark
from movies.models import Film, Viewing
from recommend import rankings
from recommend.engine.forecast.reasons import Reason, Why
from recommend.for_you.answers import dismiss_film
from recommend.rankings import ForYou
from recommend.refitting import refit
from social.friendships import set_trust
from tests import cast


def picks(member):
    return ForYou(member).picks(Film.objects.all(), 10)


def test_before_any_fit_the_best_known_films_are_offered(alice):
    films = [cast.film(f"Film {fame}", fame=fame).pk for fame in range(3)]
    assert picks(alice) == films[::-1]
    assert sorted(ForYou(alice).telling_films(Film.objects.all(), 10)) == films


def test_leaves_out_what_was_logged_or_dismissed(alice):
    logged, dismissed, other = (cast.film(title) for title in "ABC")
    Viewing.objects.create(member=alice, film=logged, only_me=True)
    dismiss_film(alice, dismissed)
    assert picks(alice) == [other.pk]


def test_a_friends_new_favourite_leads_at_once_and_says_why(alice, bob, jaws):
    cast.film("Famous", fame=90)
    refit()
    set_trust(alice, bob, 9)
    cast.rate(bob, jaws, 4)
    assert picks(alice)[0] == jaws.pk
    assert ForYou(alice).reasons([jaws.pk]) == {jaws.pk: Reason(Why.FRIENDS)}


@pytest.mark.parametrize("kind", ["rating", "watchlist"])
def test_an_only_me_entry_moves_its_owners_list_alone(alice, bob, kind):
    films = [
        cast.film(f"Film {n}", 1990, genre_mask=Genre.HORROR if n % 2 else Genre.COMEDY)
        for n in range(8)
    ]
    set_trust(bob, alice, 10)
    refit()
    mine, theirs = picks(alice), picks(bob)
    if kind == "rating":
        cast.rate(alice, films[0], 0.5, only_me=True)
    else:
        set_mark(alice, films[6], "watchlist", only_me=True)
    refit()
    assert picks(alice)[0] != mine[0]
    assert picks(bob) == theirs


@pytest.mark.parametrize(
    ("offered", "found", "queries"),
    [("ABCDEF", "ABC", 1), ("ADEF", "AD", 2), ("EF", "EF", 2), ("DEFGH", "DEFH", 3)],
)
def test_the_best_known_are_read_only_if_too_few_of_the_likeliest_pass(
    db, monkeypatch, django_assert_num_queries, offered, found, queries
):
    sizes = {"SHORTLIST": 2, "FIRST_LOOK": 3, "DEEPEST_LOOK": 4, "BEST_KNOWN_READ": 3}
    for name, size in sizes.items():
        monkeypatch.setattr(rankings, name, size)
    ids = {title: cast.film(title).pk for title in "ABCDEFGH"}
    candidates = np.array([ids[title] for title in "ABCDEH"])
    ranking = SimpleNamespace(
        candidates=lambda: candidates, likeliest=lambda among, count: among[:count]
    )
    with django_assert_num_queries(queries):
        allowed = rankings.allowed(ranking, Film.objects.filter(title__in=[*offered]))
    assert sorted(allowed) == [ids[title] for title in found]
