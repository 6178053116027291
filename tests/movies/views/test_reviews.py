import pytest
from django.test import Client

from movies.models import Review
from movies.reviews import write_review
from tests import cast


def test_a_review_is_written_edited_and_deleted(alice, jaws):
    client = cast.signed_in(alice)
    page = client.post(f"/films/{jaws.pk}/review/", {"text": "A *big*\r\n\r\nfish"}, follow=True)
    assert "<em>big</em>" in page.text
    review = Review.objects.get(text="A *big*\n\nfish")

    page = client.post(f"/reviews/{review.pk}/edit/", {"text": "A shark"}, follow=True)
    assert "A shark" in page.text
    assert "edited" in page.text

    client.post(f"/reviews/{review.pk}/delete/")
    assert not Review.objects.exists()


def test_a_double_submit_stores_one_review(alice, jaws):
    client = cast.signed_in(alice)
    for key, text in (("a", "Once"), ("a", "Once"), ("b", "And again")):
        client.post(f"/films/{jaws.pk}/review/", {"text": text, "key": key})
    assert sorted(Review.objects.values_list("text", flat=True)) == ["And again", "Once"]


@pytest.mark.parametrize(
    ("ending", "message"),
    [
        ("\x00", "control character"),
        ("\x07", "control character"),
        ("x" * Review.MAX_LENGTH, "at most 20,000 characters"),
    ],
    ids=["nul", "bell", "long"],
)
def test_a_refused_review_keeps_its_text(alice, jaws, ending, message):
    page = cast.signed_in(alice).post(f"/films/{jaws.pk}/review/", {"text": f"My draft{ending}"})
    assert page.status_code == 400
    assert message in page.text
    assert "My draft" in page.text
    assert not Review.objects.exists()


def test_a_draft_survives_an_ended_session_and_a_stale_form(alice, jaws):
    for client in (Client(), cast.signed_in(alice, enforce_csrf_checks=True)):
        page = client.post(f"/films/{jaws.pk}/review/", {"text": "My <draft>"})
        assert page.status_code == 403
        assert "My &lt;draft&gt;" in page.text


@pytest.mark.parametrize("action", ["edit", "delete"])
def test_nobody_touches_another_members_review(alice, bob, jaws, action):
    review = write_review(alice, jaws, "Mine")
    response = cast.signed_in(bob).post(f"/reviews/{review.pk}/{action}/", {"text": "Ours"})
    assert response.status_code == 404
    assert Review.objects.get().text == "Mine"


@pytest.mark.parametrize(
    "attack",
    [
        "<script>alert(1)</script>",
        "<img src=x onerror=alert(1)>",
        "![poster](https://example.org/p.png)",
        "[click](javascript:alert(1))",
        "# A heading",
    ],
)
def test_markdown_brings_no_script_image_or_heading(alice, jaws, attack):
    review = write_review(alice, jaws, attack)
    page = cast.signed_in(alice).get(review.get_absolute_url()).text
    prose = page.partition('<div class="prose">')[2].partition("</div>")[0]
    assert prose
    assert not any(markup in prose for markup in ("<script", "<img", 'href="javascript', "<h1"))


@pytest.mark.parametrize(
    ("text", "is_cut"),
    [
        ("A word. " * 100, False),
        (f"[A link](https://example.org/{'a' * 900}) ", False),
        ("A <script> & *word*. " * 100, True),
        ("Incomprehensibilities " * 60, True),
        ("とても良い映画でした。" * 60, True),
    ],
    ids=["short", "long link", "long", "long words", "japanese"],
)
def test_read_the_rest_is_offered_only_when_there_is_more(alice, jaws, text, is_cut):
    review = write_review(alice, jaws, f"{text}Finis")
    client = cast.signed_in(alice)
    page = client.get(jaws.get_absolute_url()).text
    assert ("Read the rest" in page, "Finis" not in page) == (is_cut, is_cut)
    assert "A <script>" not in page
    assert "Finis" in client.get(review.get_absolute_url()).text
