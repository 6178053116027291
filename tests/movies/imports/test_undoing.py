from datetime import date

import pytest

from filmtrust.moderation.merging import merge_films
from movies.conversation import add_comment, like_review
from movies.diary import log_viewing
from movies.imports import jobs
from movies.lists import edit_item
from movies.marks import set_mark
from movies.models import ListItem
from movies.privacy import set_only_me
from movies.reviews import edit_review, write_review
from tests import cast
from tests.movies.imports.samples import LETTERBOXD, RATINGS, counts, everything, imported, undone


def test_undoing_puts_everything_back(alice, jaws):
    cast.rate(alice, jaws, 1)
    before = everything()
    job = undone(imported(alice, LETTERBOXD, keep="file"))
    jaws.refresh_from_db()
    assert (everything(), jaws.average) == (before, 1)
    assert set(job.rows.values_list("outcome", flat=True)) == {"undone", "skipped"}


def test_what_the_member_changed_since_stays(alice, jaws):
    job = imported(alice, LETTERBOXD)
    cast.rate(alice, jaws, 2)
    edit_review(alice.reviews.get(text="Sweet."), "Too sweet.", spoiler=False, only_me=False)
    alice.viewings.filter(rewatch=True).update(half_stars=1)
    ListItem.objects.create(film_list=alice.filmlists.get(), film=cast.film("Orca"), position=3)
    undone(job)
    assert counts() == {"Rating": 1, "Viewing": 1, "Review": 1, "FilmList": 1, "ListItem": 1}
    assert job.rows.filter(outcome="kept").count() == 4


def test_undoing_a_repeat_leaves_the_first_import(alice):
    imported(alice, LETTERBOXD)
    before = everything()
    undone(imported(alice, LETTERBOXD))
    assert everything() == before


@pytest.mark.parametrize("order", [1, -1])
def test_imports_that_replaced_each_other_can_be_undone_in_any_order(alice, jaws, order):
    cast.rate(alice, jaws, 1)
    before = everything()
    rows = ("2020-01-01,Jaws,1975,u,4\n", "2021-01-01,Jaws,1975,u,5\n")
    for job in [imported(alice, RATINGS + row, keep="file") for row in rows][::order]:
        undone(job)
    assert everything() == before


def test_a_rating_made_private_since_the_import_stays_private(alice, jaws):
    cast.rate(alice, jaws, 1)
    job = imported(alice, LETTERBOXD, keep="file")
    set_only_me(alice, jaws, only_me=True)
    undone(job)
    assert alice.ratings.values_list("half_stars", "only_me").get() == (2, True)


def teeth(alice):
    return alice.reviews.get(text__startswith="Teeth")


CHANGES = {
    "comment": (
        lambda alice, bob, jaws: add_comment(bob, teeth(alice).pk, "Yes"),
        {"Review": 1, "Viewing": 1},
    ),
    "like": (
        lambda alice, bob, jaws: like_review(bob, teeth(alice).pk),
        {"Review": 1, "Viewing": 1},
    ),
    "spoiler": (
        lambda alice, bob, jaws: edit_review(
            alice.reviews.get(text="Sweet."), "Sweet.", spoiler=True, only_me=False
        ),
        {"Review": 1},
    ),
    "order": (
        lambda alice, bob, jaws: edit_item(jaws.list_items.get(), number=1),
        {"FilmList": 1, "ListItem": 2},
    ),
    "only me": (
        lambda alice, bob, jaws: set_only_me(alice, jaws, only_me=True),
        {"Rating": 1, "Viewing": 2, "Tag": 2, "Review": 1, "Mark": 3},
    ),
    "review of a viewing": (
        lambda alice, bob, jaws: write_review(
            alice, jaws, "Wet", viewing=alice.viewings.get(rewatch=False)
        ),
        {"Viewing": 1, "Tag": 2, "Review": 1},
    ),
    "same stars on a new viewing": (
        lambda alice, bob, jaws: log_viewing(
            alice, jaws, watched_on=date(2024, 1, 1), half_stars=7
        ),
        {"Rating": 1, "Viewing": 1},
    ),
    "same stars on an old viewing": (
        lambda alice, bob, jaws: log_viewing(
            alice, jaws, watched_on=date(2005, 1, 1), half_stars=7
        ),
        {"Rating": 1, "Viewing": 1},
    ),
}


@pytest.mark.parametrize("name", CHANGES)
def test_what_has_changed_or_is_relied_on_stays(alice, bob, jaws, name):
    change, left = CHANGES[name]
    job = imported(alice, LETTERBOXD)
    change(alice, bob, jaws)
    undone(job)
    assert counts() == left


def test_what_a_later_import_found_already_here_stays_until_that_is_undone(alice, jaws):
    first, second = imported(alice, LETTERBOXD), imported(alice, LETTERBOXD)
    before = counts()
    undone(first)
    assert counts() == before
    undone(second)
    assert counts() == {}


def test_it_stays_even_if_the_later_report_is_removed(alice, jaws):
    first = imported(alice, LETTERBOXD)
    jobs.discard(imported(alice, LETTERBOXD))
    before = everything()
    undone(first)
    assert everything() == before


@pytest.mark.parametrize("keeps_jaws", [True, False])
def test_after_a_merge_undo_leaves_the_members_own_entries(alice, jaws, keeps_jaws):
    copy = cast.film("Les Dents de la mer", 1976)
    log_viewing(alice, copy, watched_on=date(2020, 1, 2), half_stars=2)
    set_mark(alice, copy, "favourite")
    job = imported(alice, LETTERBOXD)
    merge_films(*(copy.pk, jaws.pk) if keeps_jaws else (jaws.pk, copy.pk))
    assert (alice.ratings.get().half_stars, alice.viewings.count()) == (7, 2)
    undone(job)
    assert (alice.ratings.get().half_stars, alice.marks.get().kind) == (2, "favourite")
    assert alice.viewings.get().watched_on == date(2020, 1, 2)
