from datetime import date

import pytest
from django.utils import timezone

from clubs.nights.planning import plan_night
from movies.diary import log_viewing
from movies.genres import Genre
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.privacy import set_only_me
from recommend.for_you.answers import dismiss_film
from tests import cast


@pytest.fixture
def films(db):
    return {
        "Alien": cast.film("Alien", 1979, runtime=117, genre_mask=Genre.HORROR),
        "Brazil": cast.film("Brazil", 1985, runtime=142),
        "Clue": cast.film("Clue", 1985, runtime=88, genre_mask=Genre.COMEDY),
    }


def page(viewer, night, **filters):
    return cast.signed_in(viewer).get(night.get_absolute_url(), filters)


def titles(viewer, night, **filters):
    return {pick.film.title for pick, _ in page(viewer, night, **filters).context["picks"]}


def test_filters_by_runtime_and_genre(alice, night, films):
    assert titles(alice, night, runtime=120) == {"Alien", "Clue"}
    assert titles(alice, night, runtime=120, genre="horror") == {"Alien"}
    assert "Clear the filters" in page(alice, night, genre="western").text
    for bad in ({"runtime": "x"}, {"most_seen": -1}, {"show": 10**6}):
        assert page(alice, night, **bad).status_code == 400


def test_at_most_some_have_seen_it_and_none_rated_it_low(alice, bob, night, films):
    for member, title, stars in [(alice, "Alien", 4), (bob, "Alien", 4), (bob, "Brazil", 3.5)]:
        cast.rate(member, films[title], stars)
    cast.rate(bob, films["Clue"], 1)
    found = [titles(alice, night, most_seen=count) for count in range(3)]
    assert found == [set(), {"Brazil"}, {"Alien", "Brazil"}]


def test_nothing_private_counts(alice, bob, night, films):
    cast.rate(bob, films["Alien"], 0.5, only_me=True)
    dismiss_film(bob, films["Brazil"])
    for member in (alice, bob):
        log_viewing(member, films["Clue"], watched_on=timezone.localdate(), only_me=True)
    assert titles(alice, night) == set(films)


def test_a_list_gives_only_its_shared_films(alice, bob, night, films):
    shared, secret = create_list(bob, "Shared"), create_list(bob, "Secret", only_me=True)
    for film_list, title in [(shared, "Alien"), (shared, "Clue"), (secret, "Brazil")]:
        add_to_list(film_list, films[title])
    set_only_me(bob, films["Clue"], only_me=True)
    for viewer in (alice, bob):
        assert titles(viewer, night, film_list=shared.pk) == {"Alien"}
        assert titles(viewer, night, film_list=secret.pk) == set(films)
        assert "Secret" not in page(viewer, night).text


def test_not_what_two_guests_have_just_logged_together(clock, alice, bob, night, films):
    for title, days in {"Alien": (date(2031, 3, 1),) * 2, "Clue": (date(2029, 3, 1),) * 2}.items():
        for member, day in zip((alice, bob), days, strict=True):
            log_viewing(member, films[title], watched_on=day)
    log_viewing(bob, films["Brazil"], watched_on=date(2031, 3, 1))
    log_viewing(alice, films["Brazil"], watched_on=date(2031, 3, 2))
    assert titles(alice, night, most_seen=2) == {"Brazil", "Clue"}


def test_not_the_clubs_last_film_even_if_nobody_logged_it(watched, club, alice, films):
    assert titles(alice, plan_night(alice, "Next", club=club), most_seen=1) == set(films)


def test_show_more_keeps_the_filters_and_adds_to_the_end(alice, night):
    for number in range(15):
        set_mark(alice, cast.film(f"Short {number}", runtime=80), "watchlist")
    first, more = page(alice, night, runtime=90), page(alice, night, runtime=90, show=24)
    assert "?runtime=90&amp;show=24#suggestion-" in first.text
    assert "Show more" not in more.text
    before, after = ([pick.film for pick, _ in each.context["picks"]] for each in (first, more))
    assert (len(after), after[:12]) == (15, before)
