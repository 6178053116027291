import pytest

from movies.models import Comment, Like
from movies.reviews import REVIEW_IS_GONE, add_comment, delete_review, write_review
from movies.shown_reviews import shown_reviews
from social.friendships import block
from tests import cast


@pytest.fixture
def review(alice, jaws):
    return write_review(alice, jaws, "The mayor did it")


def test_liking_twice_counts_once_and_can_be_undone(review, bob):
    client = cast.signed_in(bob)
    client.post(f"/reviews/{review.pk}/like/")
    button = client.post(f"/reviews/{review.pk}/like/", headers={"HX-Request": "true"})
    assert "Like · 1" in button.text
    client.post(f"/reviews/{review.pk}/unlike/")
    assert not Like.objects.exists()


def test_a_comment_sent_twice_is_stored_once(review, bob):
    client = cast.signed_in(bob)
    for _ in range(2):
        page = client.post(f"/reviews/{review.pk}/comment/", {"text": "Quite so"}, follow=True)
    assert page.text.count("Quite so") == 1


@pytest.mark.parametrize("cause", ["deleted", "blocked"])
def test_a_comment_that_comes_too_late_is_handed_back(review, alice, bob, cause):
    url = f"/reviews/{review.pk}/comment/"
    delete_review(review) if cause == "deleted" else block(alice, bob)
    page = cast.signed_in(bob).post(url, {"text": "My long reply"})
    assert page.status_code == 400
    assert REVIEW_IS_GONE in page.text
    assert "My long reply" in page.text
    assert not Comment.objects.exists()


def test_only_its_author_and_the_reviews_author_delete_a_comment(review, alice, bob, chuck):
    for remover, status in ((chuck, 404), (bob, 302), (alice, 302)):
        comment = add_comment(bob, review.pk, "Hm")
        response = cast.signed_in(remover).post(f"/comments/{comment.pk}/delete/")
        assert response.status_code == status
        assert Comment.objects.exists() == (status == 404)


def test_counts_leave_out_blocked_members(review, alice, bob, chuck):
    add_comment(bob, review.pk, "Hm")
    block(chuck, bob)
    assert shown_reviews(alice).get().comment_count == 1
    assert shown_reviews(chuck).get().comment_count == 0


def test_a_spoiler_and_its_comments_show_only_when_asked_for(alice, bob, chuck, jaws):
    review = write_review(alice, jaws, "The tank explodes", spoiler=True)
    add_comment(chuck, review.pk, "So does the shark")
    client = cast.signed_in(bob)
    hidden = client.get(review.get_absolute_url()).text
    shown = client.get(review.get_absolute_url(), {"spoilers": "show"}).text
    for text in ("The tank explodes", "So does the shark"):
        assert text not in hidden
        assert text in shown
