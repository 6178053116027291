import pytest

from movies.marks import set_mark
from movies.models import Film, Viewing
from recommend.engine.forecast.groups import FIRST_PAGE
from recommend.group_picks import picks_for
from recommend.refitting import refit
from tests import cast


def picks(*members, **options):
    return picks_for(members, Film.objects.all(), **options)


def titles(*members, **options):
    return [pick.film.title for pick in picks(*members, **options)]


@pytest.fixture
def films(alice, bob):
    """Two camps who agree on one film. Alice is in the first camp, and Bob in the second."""
    stars = {"Middle": (2.5, 2.5), "Gore": (4, 0.5), "Romance": (0.5, 4)}
    known = {f"Known {n}": (4, 0.5) if n % 2 else (0.5, 4) for n in range(8)}
    films = {title: cast.film(title) for title in stars | known}
    for number in range(16):
        member = cast.member(f"m{number}")
        for title, given in (stars | known).items():
            cast.rate(member, films[title], given[number % 2])
    for title, given in known.items():
        cast.rate(alice, films[title], given[0])
        cast.rate(bob, films[title], given[1])
    refit()
    return films


def test_the_least_happy_member_decides(films, alice, bob):
    assert titles(alice) == ["Gore", "Middle", "Romance"]
    assert titles(bob) == ["Romance", "Middle", "Gore"]
    assert titles(alice, bob)[0] == "Middle"


def test_a_rewatch_goes_by_the_rating_that_was_given(films, alice, bob):
    cast.rate(alice, films["Known 0"], 4)
    [first, *_] = picks(alice, bob, most_seen=2)
    assert (first.film, first.seen_by) == (films["Known 0"], [alice, bob])


def test_a_film_rated_low_is_never_suggested_even_before_any_fit(alice, bob, jaws):
    cast.film("Alien")
    cast.rate(alice, jaws, 0.5)
    assert titles(alice, bob, most_seen=2) == ["Alien"]


def test_only_me_entries_change_nothing(films, alice, bob):
    def outcome():
        return [picks(alice, bob, most_seen=most) for most in (0, 2)]

    before = outcome()
    cast.rate(bob, films["Middle"], 0.5, only_me=True)
    Viewing.objects.create(member=bob, film=films["Gore"], only_me=True)
    set_mark(alice, films["Romance"], "seen", only_me=True)
    set_mark(alice, films["Gore"], "watchlist", only_me=True)
    assert outcome() == before


def test_a_film_that_anyone_has_seen_is_left_out(alice, bob):
    rated, logged, marked, _ = map(cast.film, ["Rated", "Logged", "Marked", "New"])
    cast.rate(alice, rated, 4)
    Viewing.objects.create(member=bob, film=logged)
    set_mark(bob, marked, "seen")
    assert titles(alice, bob) == ["New"]
    assert len(titles(alice, bob, most_seen=1)) == 4
    cast.rate(bob, rated, 4)
    assert "Rated" not in titles(alice, bob, most_seen=1)


def test_with_no_model_watchlists_lead_and_the_best_known_follow(alice, bob):
    films = [cast.film(f"Film {fame}", fame=fame) for fame in range(20)]
    for member, film in ((alice, films[0]), (bob, films[0]), (bob, films[1])):
        set_mark(member, film, "watchlist")
    assert titles(alice, bob) == [f"Film {fame}" for fame in (0, 1, *range(19, 9, -1))]


def test_a_wanted_film_that_nobody_has_rated_keeps_a_place(films, alice, chuck):
    for number in range(FIRST_PAGE):
        film = cast.film(f"Liked {number}")
        for rating in films["Middle"].ratings.all()[:4]:
            cast.rate(rating.member, film, 3.5)
    refit()
    set_mark(chuck, cast.film("Obscure"), "watchlist")
    wanted_by = {pick.film.title: pick.wanted_by for pick in picks(alice, chuck)}
    assert (len(wanted_by), wanted_by["Obscure"]) == (FIRST_PAGE, [chuck])


def test_an_empty_catalogue_gives_no_picks(alice):
    assert titles(alice) == []
