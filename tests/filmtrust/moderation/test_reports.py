import pytest
from django.db import IntegrityError
from django.urls import reverse

from filmtrust.moderation.members import restore_member, suspend_member
from filmtrust.moderation.models import Report
from filmtrust.moderation.reports import send_report
from movies.conversation import add_comment
from movies.models import Comment, Review
from movies.reviews import edit_review, write_review
from social.friendships import block
from tests import cast


@pytest.fixture
def review(bob, jaws):
    return write_review(bob, jaws, "Rude review")


@pytest.fixture
def comment(chuck, review):
    return add_comment(chuck, review.pk, "Rude comment")


@pytest.fixture
def forms(review, comment, jaws):
    subjects = {"review": review.pk, "comment": comment.pk, "member": "bob", "film": jaws.pk}
    return [reverse(f"report-{kind}", args=[key]) for kind, key in subjects.items()]


def test_each_kind_of_report_reaches_the_queue_once(alice, admin, forms, django_assert_num_queries):
    reporter, moderator = cast.signed_in(alice), cast.signed_in(admin)
    for url in forms * 2:
        assert reporter.get(url).status_code == 200
        assert (
            reporter.post(url, {"reason": "<b>Look</b>", "key": f"k{forms.index(url)}"}).status_code
            == 302
        )
    with django_assert_num_queries(4):
        queue = moderator.get("/admin/").text
    assert queue.count("&lt;b&gt;Look") == 4
    assert "Rude review" in queue
    assert "Rude comment" in queue


@pytest.mark.parametrize("reason", ["", "Typed\x00", "Typed" * 500])
def test_a_bad_reason_is_handed_back(alice, forms, reason):
    response = cast.signed_in(alice).post(forms[0], {"reason": reason})
    assert response.status_code == 400
    assert reason in response.text
    assert not Report.objects.exists()


def test_nobody_reports_themselves_or_what_they_cannot_see(alice, bob, forms):
    assert "report yourself" in cast.signed_in(bob).post(forms[0], {"reason": "Oops"}).text
    block(bob, alice)
    for url in forms[:3]:
        assert cast.signed_in(alice).post(url, {"reason": "Look"}).status_code == 404
    assert not Report.objects.exists()


def test_a_report_has_one_subject(alice, bob, jaws):
    with pytest.raises(IntegrityError):
        Report.objects.create(reporter=alice, member=bob, film=jaws)


def test_a_review_made_only_me_is_beyond_moderators(alice, admin, review, comment):
    send_report(alice, review, "Look")
    send_report(alice, comment, "Look")
    edit_review(review, "Rude review", spoiler=False, only_me=True)
    moderator = cast.signed_in(admin)
    assert "Nothing is waiting" in moderator.get("/admin/").text
    assert moderator.post(f"/admin/reviews/{review.pk}/remove/").status_code == 404
    assert moderator.post(f"/admin/comments/{comment.pk}/remove/").status_code == 404


def test_a_suspension_hides_reports_but_blocking_the_moderator_does_not(alice, bob, admin, review):
    send_report(alice, review, "Look")
    block(bob, admin)
    moderator = cast.signed_in(admin)
    for member in (alice, bob):
        suspend_member(admin, member)
        assert "Rude review" not in moderator.get("/admin/").text
        restore_member(admin, member)
        assert "Rude review" in moderator.get("/admin/").text


def test_only_moderators_act_and_each_action_clears_its_report(alice, admin, review, comment, jaws):
    for subject in (jaws, comment, review):
        send_report(alice, subject, "Look")
    actions = [
        f"/admin/reports/{Report.objects.get(film=jaws).pk}/dismiss/",
        f"/admin/comments/{comment.pk}/remove/",
        f"/admin/reviews/{review.pk}/remove/",
    ]
    assert cast.signed_in(alice).get("/admin/").status_code == 404
    for url, left in zip(actions, (2, 1, 0), strict=True):
        assert cast.signed_in(alice).post(url).status_code == 404
        assert cast.signed_in(admin).post(url).url == "/admin/"
        assert Report.objects.count() == left
    assert not (Review.objects.exists() or Comment.objects.exists())
