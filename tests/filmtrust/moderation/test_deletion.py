import pytest
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django_tasks_db.models import DBTaskResult

from accounts.models import Member
from common.queues import SLOW
from filmtrust.moderation import deletion
from filmtrust.moderation.deletion import delete_account, resume_erasures
from filmtrust.moderation.members import restore_member
from filmtrust.moderation.merging import merge_films
from filmtrust.server.worker import run_next_job
from movies.conversation import add_comment
from movies.diary import log_viewing
from movies.lists import create_list
from movies.models import Comment, Film, Like, Review
from movies.reviews import write_review
from social.friendships import set_trust
from tests import cast
from tests.racing import count_winners


@pytest.fixture
def films(alice, bob, monkeypatch):
    """With steps of two rows, Bob's account is a heavy one."""
    monkeypatch.setattr(deletion, "ROWS_PER_STEP", 2)
    monkeypatch.setattr(deletion, "STEPS_PER_JOB", 3)
    monkeypatch.setattr(deletion, "let_others_write", lambda: None)
    films = [cast.film(f"Film {number}") for number in range(8)]
    for film in films:
        cast.rate(alice, film, 1)
        log_viewing(bob, film, half_stars=8, tags=["a", "b"], text="By Bob")
    for _ in range(5):
        add_comment(alice, bob.reviews.first().pk, "Yes")
    set_trust(alice, bob, 9)
    return films


def run_jobs():
    jobs = 0
    while run_next_job(SLOW):
        jobs += 1
    return jobs


def test_a_heavy_member_vanishes_at_once_and_is_erased_by_jobs(films, alice, bob, admin):
    his_browser = cast.signed_in(bob)
    delete_account(bob)

    assert Review.objects.count() == 8
    assert his_browser.get("/settings/").status_code == 302
    for page in ("/", films[-1].get_absolute_url(), "/members/", "/admin/members/", "/admin/log/"):
        text = cast.signed_in(admin if "admin" in page else alice).get(page).text
        assert "Bob" not in text
        assert "deleted-" not in text
    successor = cast.member("bob")
    for write in (lambda: restore_member(admin, bob), lambda: create_list(bob, "Late")):
        with pytest.raises(ValidationError, match="just been deleted"):
            write()

    assert run_jobs() > 2
    assert set(Member.objects.all()) == {alice, admin, successor}
    assert not (Review.objects.exists() or Comment.objects.exists())
    assert set(Film.objects.values_list("average", "rating_count")) == {(1, 1)}


def test_erasure_survives_a_lost_job_and_a_merge(films, bob):
    delete_account(bob)
    DBTaskResult.objects.all().delete()
    merge_films(films[-1].pk, films[-2].pk)
    resume_erasures()
    run_jobs()
    assert not Member.objects.filter(pk=bob.pk).exists()
    assert set(Film.objects.values_list("average", "rating_count")) == {(1, 1)}


def test_no_step_deletes_more_than_its_share(films, bob, monkeypatch):
    deleted, delete = [], QuerySet.delete
    monkeypatch.setattr(QuerySet, "delete", lambda rows: deleted.append(delete(rows)[0]) or (0, {}))
    delete_account(bob)
    run_jobs()
    assert max(deleted) == 2
    assert not Member.objects.filter(pk=bob.pk).exists()


def test_a_write_that_loses_the_race_is_refused(transactional_db, alice, bob, jaws, monkeypatch):
    review = write_review(bob, jaws, "His")

    def like_too_late(member, review_id):
        delete_account(bob)
        Like.objects.create(member=member, review_id=review_id)

    monkeypatch.setattr("movies.views.conversation.like_review", like_too_late)
    response = cast.signed_in(alice).post(f"/reviews/{review.pk}/like/", follow=True)
    assert "has just been deleted" in response.text


def test_writes_that_race_a_deletion_give_no_error(transactional_db, alice, jaws):
    for number in range(4):
        member = cast.member(f"m{number}")
        review = write_review(member, jaws, "His")
        requests = [
            (member, "/settings/delete/", {"password": cast.PASSWORD}),
            (member, f"/films/{jaws.pk}/rate/", {"stars": "2"}),
            (member, "/lists/new/", {"title": "Late"}),
            (member, "/members/alice/trust/", {"trust": "5"}),
            (alice, f"/members/m{number}/trust/", {"trust": "5"}),
            (alice, f"/reviews/{review.pk}/comment/", {"text": "Hm"}),
            (alice, f"/reviews/{review.pk}/report/", {"reason": "Hm"}),
        ]
        posts = [(cast.signed_in(sender), *request) for sender, *request in requests]
        # The test client raises what would have been a 500.
        assert count_winners(lambda post: post[0].post(*post[1:]), posts) == len(posts)
        run_jobs()
    assert list(Member.objects.all()) == [alice]
    assert Film.objects.get().rating_count == 0
