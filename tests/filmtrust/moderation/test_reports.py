import pytest
from django.db import IntegrityError
from django.urls import reverse

from filmtrust.moderation.members import restore_member, suspend_member
from filmtrust.moderation.models import Action, Report
from filmtrust.moderation.reports import dismiss_report, send_report
from movies.conversation import add_comment
from movies.models import Comment, Review
from movies.reviews import delete_review, edit_review, write_review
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
    with django_assert_num_queries(6):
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


def test_nobody_reports_themselves(bob, forms):
    assert "report yourself" in cast.signed_in(bob).post(forms[0], {"reason": "Oops"}).text
    assert not Report.objects.exists()


@pytest.mark.parametrize("she_blocks", [True, False])
def test_a_block_stops_no_report_and_the_form_shows_nothing(alice, bob, admin, jaws, she_blocks):
    his = write_review(bob, jaws, "Rude review")
    comment = add_comment(bob, write_review(alice, jaws, "Hers").pk, "Rude comment")
    block(alice, bob) if she_blocks else block(bob, alice)
    block(bob, admin)
    client = cast.signed_in(alice)
    for page in (f"/reviews/{his.pk}", f"/comments/{comment.pk}", "/members/bob", ""):
        assert "Bob" not in client.get(f"{page}/report/").text
        assert client.post(f"{page}/report/", {"reason": "Look", "name": "@Bob"}).status_code == 302
    queue = cast.signed_in(admin).get("/admin/").text
    assert (queue.count("Rude review"), queue.count("Rude comment")) == (1, 3)
    assert "No member has" in client.post("/report/", {"reason": "Look", "name": "nobody"}).text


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


def test_a_suspension_buries_no_report_and_shields_no_review(alice, bob, admin, review):
    send_report(alice, review, "Look")
    block(bob, admin)
    moderator = cast.signed_in(admin)
    for member in (alice, bob):
        suspend_member(admin, member)
        assert "Rude review" in moderator.get("/admin/").text
    moderator.post(f"/admin/reviews/{review.pk}/remove/")
    restore_member(admin, bob)
    assert not Review.objects.exists()


def test_a_block_holds_for_what_nobody_has_reported(bob, admin, review):
    block(bob, admin)
    assert cast.signed_in(admin).get(f"/admin/reviews/{review.pk}/remove/").status_code == 404


def test_the_queue_keeps_the_words_as_reported(alice, admin, review):
    send_report(alice, review, "Look")
    edit_review(review, "Sweet review", spoiler=False, only_me=False)
    queue = cast.signed_in(admin).get("/admin/").text
    assert queue.index("Rude review") < queue.index("edited since") < queue.index("Sweet review")
    delete_review(review)
    assert "Rude review" in cast.signed_in(admin).get("/admin/").text


def test_a_moderator_neither_sees_nor_closes_a_complaint_about_them(alice, admin, jaws):
    mo = cast.member("mo", role="moderator")
    review, client = write_review(mo, jaws, "Mine"), cast.signed_in(mo)
    for subject in (mo, review, add_comment(mo, review.pk, "Mine too")):
        report = send_report(alice, subject, "Look")
        client.post(f"/admin/reports/{report.pk}/dismiss/")
    assert client.post(f"/admin/reviews/{review.pk}/remove/").status_code == 404
    assert "Nothing is waiting" in client.get("/admin/").text
    assert Report.objects.count() == 3
    dismiss_report(admin, report.pk)
    assert "dismissed a report about mo" in cast.signed_in(admin).get("/admin/log/").text
    assert "about mo" not in client.get("/admin/log/").text
    assert not mo.events.exists()


def test_a_report_that_nobody_can_read_says_so(alice, admin):
    page = cast.signed_in(alice).post("/members/ada/report/", {"reason": "Look"}, follow=True)
    assert "until the site has another moderator" in page.text


def test_a_removal_is_confirmed_recorded_and_told(alice, bob, admin, review):
    def news(member):
        return cast.signed_in(member).get("/notifications/").text

    send_report(alice, review, "Look")
    assert "is waiting for a moderator" in news(admin)
    moderator, address = cast.signed_in(admin), f"/admin/reviews/{review.pk}/remove/"
    assert "Rude review" in moderator.get(address).text
    assert Review.objects.exists()
    moderator.post(address, {"note": "Be kind"})

    assert "is waiting for a moderator" not in news(admin)
    assert "Ada</span> removed a review by Bob" in moderator.get("/admin/log/").text
    assert "removed the review that you reported" in news(alice)
    copy = f"/removals/{Action.objects.get().pk}/"
    assert copy in news(bob)
    told = cast.signed_in(bob).get(copy).text
    assert [word in told for word in ("Rude review", "Be kind", "Ada")] == [True, True, False]
    assert [cast.signed_in(alice).get(url).status_code for url in (copy, "/admin/log/")] == [
        404
    ] * 2


def test_each_decision_is_recorded_once(alice, admin, jaws):
    moderator = cast.signed_in(admin)
    for action in ("suspend", "restore", "role", "reset"):
        for _ in range(2):
            moderator.post(f"/admin/members/alice/{action}/", {"role": "moderator"})
    moderator.post(f"/admin/merge/{cast.film('Jawz').pk}/into/{jaws.pk}/")
    kinds = Action.objects.filter(moderator=admin).order_by("pk").values_list("kind", flat=True)
    assert list(kinds) == ["suspend", "restore", "set_role", "reset_link", "merge"]
    assert alice.events.count() == 3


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
