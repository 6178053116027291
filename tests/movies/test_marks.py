import pytest

from movies.marks import seen_film_ids, set_mark, set_only_me
from movies.models import Film
from tests import cast


@pytest.mark.parametrize(("only_me", "kinds"), [(False, ["seen"]), (True, ["watchlist"])])
def test_only_a_shared_seen_mark_changes_a_shared_watchlist(alice, bob, jaws, only_me, kinds):
    set_mark(alice, jaws, "watchlist")
    set_mark(alice, jaws, "seen", only_me=only_me)
    assert [mark.kind for mark in alice.marks.visible_to(bob)] == kinds


def test_hiding_a_seen_film_hides_its_rating(alice, bob, jaws):
    cast.rate(alice, jaws, 3)
    set_mark(alice, jaws, "seen")
    set_only_me(alice, jaws, "seen", only_me=True)
    assert (list(seen_film_ids(bob, alice.pk)), Film.objects.get().average) == ([], None)
    set_only_me(alice, jaws, "seen", only_me=False)
    assert (list(seen_film_ids(bob, alice.pk)), Film.objects.get().average) == ([jaws.pk], 3)


def test_hiding_a_mark_that_has_gone_does_not_make_one(alice, jaws):
    set_only_me(alice, jaws, "favourite", only_me=True)
    assert not alice.marks.exists()
