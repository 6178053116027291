import pytest

from movies.models import ListItem
from movies.privacy import set_only_me
from movies.reviews import edit_review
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
