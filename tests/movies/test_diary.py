from datetime import date, timedelta

import pytest
from django.core.exceptions import ValidationError

from movies.diary import delete_viewing, edit_viewing, log_viewing, today_for
from movies.marks import set_mark
from movies.models import Film, Rating, Review, Viewing
from tests import cast

MAY, JUNE, JULY = (date(2020, month, 1) for month in (5, 6, 7))


def rating():
    return Rating.objects.values_list("half_stars", "only_me").first()


def edit(viewing, **changes):
    viewing = Viewing.objects.get(pk=viewing.pk)
    kept = ("watched_on", "half_stars", "rewatch", "only_me")
    edit_viewing(
        viewing, **{name: getattr(viewing, name) for name in kept} | {"tags": []} | changes
    )


def test_the_latest_viewing_gives_the_rating_and_one_vote(alice, jaws):
    log_viewing(alice, jaws, half_stars=1)
    assert rating() == (1, False)
    log_viewing(alice, jaws, watched_on=JUNE, half_stars=6)
    log_viewing(alice, jaws, watched_on=MAY, half_stars=2)
    log_viewing(alice, jaws, half_stars=3)
    assert rating() == (6, False)
    log_viewing(alice, jaws, watched_on=JUNE, half_stars=7)
    log_viewing(alice, jaws, watched_on=JULY)
    assert Film.objects.values_list("rating_count", "average").get() == (1, 3.5)


def test_an_only_me_viewing_changes_nothing_that_others_see(alice, bob, jaws):
    log_viewing(alice, jaws, watched_on=MAY, half_stars=2)
    cast.rate(alice, jaws, 2)
    set_mark(alice, jaws, "watchlist")
    before = list(Rating.objects.values())
    viewing = log_viewing(alice, jaws, watched_on=JUNE, half_stars=8, only_me=True, text="Shh")
    edit(viewing, half_stars=7)
    edit(viewing, watched_on=None)
    assert list(Rating.objects.values()) == before
    assert alice.marks.visible_to(bob).count() == 1
    assert not Review.objects.visible_to(bob)


@pytest.mark.parametrize(
    ("private_viewing", "private_mark"), [(False, False), (False, True), (True, True)]
)
def test_logging_takes_a_film_off_the_watchlist(alice, jaws, private_viewing, private_mark):
    set_mark(alice, jaws, "watchlist", only_me=private_mark)
    log_viewing(alice, jaws, only_me=private_viewing)
    assert not alice.marks.exists()


def test_an_only_me_rating_stays_private_when_a_viewing_replaces_it(alice, jaws):
    cast.rate(alice, jaws, 1, only_me=True)
    log_viewing(alice, jaws, watched_on=today_for(alice), half_stars=8)
    assert rating() == (8, True)


def test_the_rating_follows_edits_to_stars_and_order_but_not_to_tags(alice, jaws):
    first = log_viewing(alice, jaws, watched_on=MAY, half_stars=2)
    second = log_viewing(alice, jaws, watched_on=JUNE, half_stars=4)
    edit(first, half_stars=3)
    assert rating() == (4, False)
    edit(second, half_stars=5)
    assert rating() == (5, False)
    edit(first, watched_on=JULY)
    assert rating() == (3, False)
    cast.rate(alice, jaws, 4)
    edit(first, tags=["cinema"], rewatch=True)
    assert rating() == (8, False)


def test_hiding_a_viewing_hides_its_review_and_rating_for_good(alice, jaws):
    viewing = log_viewing(alice, jaws, watched_on=MAY, half_stars=6, text="Teeth")
    for only_me in (True, False):
        edit(viewing, only_me=only_me)
        assert rating() == (6, True)
        assert Review.objects.get().only_me
        assert Film.objects.get().rating_count == 0


def test_hiding_a_viewing_leaves_a_rating_that_came_from_elsewhere(alice, jaws):
    log_viewing(alice, jaws, watched_on=MAY, half_stars=6)
    edit(log_viewing(alice, jaws, watched_on=JUNE, half_stars=6), only_me=True)
    assert rating() == (6, False)


def test_sharing_the_latest_viewing_gives_the_rating(alice, jaws):
    log_viewing(alice, jaws, watched_on=MAY, half_stars=2)
    edit(log_viewing(alice, jaws, watched_on=JUNE, half_stars=6, only_me=True), only_me=False)
    assert rating() == (6, False)


def test_an_old_viewing_leaves_a_newer_rating_even_when_it_is_corrected(alice, jaws):
    viewing = log_viewing(alice, jaws, watched_on=date(2005, 1, 1))
    cast.rate(alice, jaws, 3)
    log_viewing(alice, jaws, watched_on=date(2005, 2, 1), half_stars=1)
    edit(viewing, half_stars=2)
    assert rating() == (6, False)


@pytest.mark.parametrize("only_me", [False, True])
def test_any_viewing_with_stars_rates_an_unrated_film(alice, jaws, only_me):
    log_viewing(alice, jaws, watched_on=JULY)
    log_viewing(alice, jaws, watched_on=MAY, half_stars=5, only_me=only_me)
    assert rating() == (5, only_me)


def test_a_double_submit_logs_once(alice, jaws):
    for _ in range(2):
        log_viewing(
            alice, jaws, watched_on=MAY, tags=["Cinema", " cinema", ""], text="Teeth", key="a"
        )
    assert Review.objects.get().viewing == Viewing.objects.get()
    assert [tag.name for tag in Viewing.objects.get().tags.all()] == ["cinema"]


def test_today_is_the_members_own(db, jaws):
    east = cast.member("east", time_zone="Pacific/Kiritimati")
    west = cast.member("west", time_zone="Pacific/Pago_Pago")  # 25 hours behind.
    log_viewing(east, jaws, watched_on=today_for(east))
    for member, day in ((west, today_for(east)), (east, today_for(east) + timedelta(days=1))):
        with pytest.raises(ValidationError, match="future"):
            log_viewing(member, jaws, watched_on=day)


@pytest.mark.parametrize(
    "bad", [{"watched_on": date(202, 1, 1)}, {"half_stars": 9}, {"tags": ["x" * 61]}]
)
def test_a_refused_viewing_leaves_nothing(alice, jaws, bad):
    with pytest.raises(ValidationError):
        log_viewing(alice, jaws, **{"half_stars": 4} | bad)
    assert not Viewing.objects.exists()
    assert rating() is None


def test_deleting_keeps_the_rating_and_review_and_an_edit_cannot_bring_it_back(alice, jaws):
    viewing = log_viewing(alice, jaws, half_stars=6, text="Teeth")
    delete_viewing(Viewing.objects.get())
    assert (rating(), Review.objects.get().viewing) == ((6, False), None)
    with pytest.raises(ValidationError, match="deleted"):
        edit_viewing(viewing, watched_on=None, half_stars=1, rewatch=False, tags=[], only_me=False)
