import pytest

from movies.conversation import add_comment
from movies.models import Comment, Like
from movies.reviews import REVIEW_IS_GONE, delete_review, write_review
from movies.shown_reviews import shown_reviews
from movies.views.conversation import COMMENTS_PER_PAGE
from social.friendships import block
from tests import cast


@pytest.fixture
def review(alice, jaws):
    return write_review(alice, jaws, "The mayor did it")


def test_liking_twice_counts_once_and_can_be_undone(review, bob):
    client = cast.signed_in(bob)
    client.post(f"/reviews/{review.pk}/like/")
    button = client.post(f"/reviews/{review.pk}/like/", headers={"X-Region": f"likes-{review.pk}"})
    assert "Like · 1" in button.text
    client.post(f"/reviews/{review.pk}/unlike/")
    assert not Like.objects.exists()


def test_a_comment_sent_twice_is_stored_once(review, bob):
    client = cast.signed_in(bob)
    for _ in range(2):
        page = client.post(
            f"/reviews/{review.pk}/comment/", {"text": "Quite so", "key": "a"}, follow=True
        )
    assert page.text.count("Quite so") == 1


@pytest.mark.parametrize("cause", ["deleted", "blocked"])
def test_a_comment_that_comes_too_late_is_handed_back(review, alice, bob, cause):
    url = f"/reviews/{review.pk}/comment/"
    delete_review(review) if cause == "deleted" else block(alice, bob)
    page = cast.signed_in(bob).post(url, {"text": "My long reply"})
    assert page.status_code == 400
    assert str(REVIEW_IS_GONE) in page.text
    assert "My long reply" in page.text
    assert not Comment.objects.exists()


def test_only_its_author_and_the_reviews_author_delete_a_comment(review, alice, bob, chuck):
    for remover, status in ((chuck, 404), (bob, 302), (alice, 302)):
        comment = add_comment(bob, review.pk, "Hm", key="a")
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


def test_a_notification_leads_to_its_comment_on_any_page_of_a_spoiler(alice, bob, chuck, jaws):
    review = write_review(alice, jaws, "The tank explodes", spoiler=True)
    for number in range(COMMENTS_PER_PAGE):
        add_comment(bob, review.pk, f"Remark {number}")
    reply = add_comment(alice, review.pk, "So does the shark")
    address, client = f"/comments/{reply.pk}/", cast.signed_in(bob)
    assert address in client.get("/notifications/").text
    assert "So does the shark" in client.get(address, follow=True).text
    assert "So does the shark" not in cast.signed_in(chuck).get(address, follow=True).text
    block(chuck, alice)
    assert cast.signed_in(chuck).get(address).status_code == 404


def test_deleting_a_comment_keeps_a_spoiler_open(alice, bob, jaws):
    review = write_review(alice, jaws, "The tank explodes", spoiler=True)
    address = f"/comments/{add_comment(bob, review.pk, 'Hm').pk}/delete/"
    assert "The tank explodes" in cast.signed_in(bob).post(address, follow=True).text


def test_summaries_have_words_and_no_markdown(alice, bob, jaws):
    alice.is_public = True
    alice.save()
    review = write_review(alice, jaws, "**Very** wet")
    add_comment(bob, review.pk, "*So* true")
    client = cast.signed_in(alice)
    assert "So true" in client.get("/notifications/").text
    page = client.get(review.get_absolute_url()).text
    assert '"og:title" content="Alice’s review of Jaws"' in page
    assert '"og:description" content="Very wet"' in page
    assert "og:title" in client.get("/members/alice/reviews/").text


def test_only_a_moderator_is_offered_a_reviews_removal(review, bob, admin):
    action = f"/admin/reviews/{review.pk}/remove/"
    assert action in cast.signed_in(admin).get(review.get_absolute_url()).text
    assert action not in cast.signed_in(bob).get(review.get_absolute_url()).text


@pytest.mark.parametrize("author_blocks", [True, False])
def test_a_block_takes_a_comment_from_under_the_review(review, alice, bob, chuck, author_blocks):
    comment = add_comment(bob, review.pk, "Rude remark")
    block(alice, bob) if author_blocks else block(bob, alice)
    assert "Rude remark" not in cast.signed_in(chuck).get(review.get_absolute_url()).text
    assert shown_reviews(chuck).get().comment_count == 0
    cast.signed_in(alice).post(f"/comments/{comment.pk}/delete/")
    assert not Comment.objects.exists()


def test_deleting_a_comment_asks_first(review, bob):
    address, client = (
        f"/comments/{add_comment(bob, review.pk, 'Hm').pk}/delete/",
        cast.signed_in(bob),
    )
    assert f'href="{address}"' in client.get(review.get_absolute_url()).text
    assert "Delete your comment?" in client.get(address).text
    assert Comment.objects.exists()


def test_a_films_page_offers_to_report_others_reviews(review, alice, bob, jaws):
    address = f"/reviews/{review.pk}/report/"
    pages = [cast.signed_in(each).get(jaws.get_absolute_url()).text for each in (alice, bob)]
    assert [address in page for page in pages] == [False, True]
