import pytest

from movies.marks import set_mark


@pytest.mark.parametrize(("only_me", "kinds"), [(False, ["seen"]), (True, ["watchlist"])])
def test_only_a_shared_seen_mark_changes_a_shared_watchlist(alice, bob, jaws, only_me, kinds):
    set_mark(alice, jaws, "watchlist")
    set_mark(alice, jaws, "seen", only_me=only_me)
    assert [mark.kind for mark in alice.marks.visible_to(bob)] == kinds
