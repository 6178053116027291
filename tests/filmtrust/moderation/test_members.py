import pytest
from django.core.exceptions import ValidationError
from django.db.models import CASCADE, SET_NULL
from django_tasks_db.models import DBTaskResult

from accounts.models import Member
from filmtrust.moderation.deletion import delete_account
from filmtrust.moderation.members import restore_member, suspend_member
from filmtrust.moderation.merging import foreign_keys_to
from filmtrust.moderation.reports import send_report
from movies import tallies
from movies.conversation import add_comment, like_review
from movies.models import Film
from movies.ratings import clear_ratings
from movies.reviews import write_review
from recommend.network import current_network
from social.friendships import block, set_trust
from tests import cast


@pytest.fixture
def club(alice, bob, chuck, jaws):
    """Alice reaches Chuck only through Bob."""
    set_trust(alice, bob, 9)
    set_trust(bob, chuck, 7)
    cast.rate(bob, jaws, 4)
    cast.rate(chuck, jaws, 1)
    cast.rate(bob, cast.film("Alien", added_by=bob), 2, only_me=True)


def state():
    """Each film's average, and the number of edges that this process infers trust over."""
    averages = list(Film.objects.order_by("pk").values_list("average", flat=True))
    network = current_network()
    members = range(Member.objects.latest("pk").pk + 1)
    return averages, sum(len(network.friends_of(member)) for member in members)


def test_a_suspended_member_is_out_of_everything_until_restored(club, alice, bob, admin):
    moderator, his_browser = cast.signed_in(admin), cast.signed_in(bob)
    assert state() == ([2.5, None], 2)
    for _ in range(2):
        moderator.post("/admin/members/bob/suspend/")
        assert state() == ([1, None], 0)
    assert cast.signed_in(alice).get("/members/bob/").status_code == 404
    assert his_browser.get("/settings/delete/").status_code == 302
    for _ in range(2):
        moderator.post("/admin/members/bob/restore/")
        assert state() == ([2.5, None], 2)


def finish_recounts():
    jobs = DBTaskResult.objects.filter(task_path=tallies.recount_later.module_path)
    for job in jobs:
        tallies.recount_later.call(*job.args_kwargs["args"])
    jobs.delete()


def test_a_long_history_leaves_the_averages_and_returns_in_steps(alice, bob, admin, monkeypatch):
    monkeypatch.setattr(tallies, "ROWS_PER_RECOUNT", 3)
    films = [cast.film(f"Part {number}") for number in range(5)]
    for film in films:
        cast.rate(bob, film, 4)
    suspend_member(admin, bob)
    assert state()[0] == [None, None, 4, 4, 4]
    cast.rate(alice, films[2], 1)
    finish_recounts()
    assert state()[0] == [None, None, 1, None, None]

    restore_member(admin, bob)
    clear_ratings(bob, [films[3].pk])
    cast.rate(bob, films[4], 2)
    finish_recounts()
    assert state()[0] == [4, 4, 2.5, None, 2]


def test_who_may_suspend_whom(alice, bob, admin):
    moderator = cast.signed_in(cast.member("mo", role="moderator"))
    assert cast.signed_in(alice).post("/admin/members/bob/suspend/").status_code == 404
    assert moderator.post("/admin/members/ada/suspend/").status_code == 400
    assert moderator.post("/admin/members/mo/suspend/").status_code == 400
    assert moderator.post("/admin/members/bob/suspend/").status_code == 302
    assert Member.objects.get(is_active=False) == bob


def test_two_administrators_cannot_both_be_put_out(admin):
    other = cast.member("other", role="administrator")
    suspend_member(admin, other)
    with pytest.raises(ValidationError):
        suspend_member(other, admin)
    with pytest.raises(ValidationError, match="only administrator"):
        delete_account(admin)


def test_deleting_an_account_takes_its_password(bob):
    response = cast.signed_in(bob).post("/settings/delete/", {"password": "wrong"})
    assert response.status_code == 400
    assert Member.objects.exists()


def test_a_deleted_account_leaves_nothing_behind(club, alice, bob, chuck, admin, jaws):
    his, hers = write_review(bob, jaws, "His"), write_review(alice, jaws, "Hers")
    add_comment(alice, his.pk, "Yes")
    add_comment(bob, hers.pk, "No")
    like_review(bob, hers.pk)
    send_report(bob, hers, "Look")
    send_report(chuck, bob, "Look")
    block(admin, bob)
    her_browser, his_phone, his_browser = map(cast.signed_in, (alice, bob, bob))
    assert state() == ([2.5, None], 2)

    assert his_browser.post("/settings/delete/", {"password": cast.PASSWORD}).url == "/"

    assert state() == ([1, None], 0)
    assert not Member.objects.filter(pk=bob.pk).exists()
    for key in foreign_keys_to(Member):
        assert not key.model._base_manager.filter(**{key.name: bob.pk}).exists(), key
    assert his_phone.get("/settings/").url.startswith("/accounts/login/")
    assert her_browser.get("/settings/").status_code == 200
    assert alice.reviews.get() == hers


def test_every_row_that_names_a_member_goes_with_them_but_for_these():
    outliving = {
        str(key): key.remote_field.on_delete
        for key in foreign_keys_to(Member)
        if key.remote_field.on_delete is not CASCADE
    }
    assert outliving == {
        "accounts.Member.invited_by": SET_NULL,
        "clubs.Night.host": SET_NULL,
        "clubs.Night.picker": SET_NULL,
        "filmtrust.Action.moderator": SET_NULL,
        "movies.Film.added_by": SET_NULL,
    }
