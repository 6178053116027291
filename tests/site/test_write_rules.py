"""Writes check and limit their own input, and a form sent twice adds one row."""

import re
from datetime import date

import pytest
from django.core.exceptions import ValidationError

from accounts.addresses import set_email
from accounts.invitations import invite
from accounts.members import update_profile
from accounts.models import Invitation
from clubs.models import Night
from clubs.nights.planning import plan_night
from common.limits import POSTS
from filmtrust.moderation.models import Report
from filmtrust.moderation.reports import send_report
from movies.conversation import add_comment
from movies.diary import log_viewing
from movies.lists import add_to_list, create_list
from movies.marks import set_mark
from movies.models import Comment, Film, FilmList, ListItem, Review, Viewing
from movies.reviews import edit_review, write_review
from tests import cast
from tests.movies.imports.samples import imported, undone

DIARY = "Date,Name,Year,Letterboxd URI,Rating,Rewatch,Tags,Watched Date\n"


def code_of(write):
    with pytest.raises(ValidationError) as refusal:
        write()
    return refusal.value.code


@pytest.fixture
def text_writes(alice, bob, jaws):
    review = write_review(bob, jaws, "Teeth")
    return [
        lambda text: write_review(alice, jaws, text),
        lambda text: edit_review(review, text, spoiler=False, only_me=False),
        lambda text: add_comment(alice, review.pk, text),
        lambda text: create_list(alice, text),
        lambda text: plan_night(alice, text),
        lambda text: send_report(alice, review, text),
    ]


@pytest.mark.parametrize(
    ("text", "code"),
    [(" \n", "required"), ("x" * 50_000, "too_long"), ("a\x00", "control_character")],
    ids=["empty", "long", "control"],
)
def test_writes_refuse_bad_text(text_writes, text, code):
    assert {code_of(lambda write=write: write(text)) for write in text_writes} == {code}


def test_writes_refuse_other_bad_input(alice, jaws):
    profile = {"display_name": "", "bio": "", "is_public": False, "time_zone": "UTC"}
    for code, write in [
        ("unknown_mark", lambda: set_mark(alice, jaws, "hated")),
        ("date_in_future", lambda: log_viewing(alice, jaws, watched_on=date(2999, 1, 1))),
        ("control_character", lambda: log_viewing(alice, jaws, tags=["\x00"])),
        ("too_long", lambda: add_to_list(create_list(alice, "Sea"), jaws, "x" * 50_000)),
        ("too_long", lambda: update_profile(alice, **profile | {"bio": "x" * 5_000})),
        ("unknown_time_zone", lambda: update_profile(alice, **profile | {"time_zone": "Mars"})),
        ("invalid", lambda: set_email(alice, "nobody")),
        ("out_of_range", lambda: invite(alice, days=9_999)),
    ]:
        assert code_of(write) == code
    assert not alice.viewings.exists()


def test_writes_limit_their_rate(text_writes, alice, monkeypatch):
    monkeypatch.setattr("common.limits.time.time", lambda: 1_800_000_000)
    for _ in range(POSTS.count):
        POSTS.enforce(alice)
    del text_writes[1]  # Bob's.
    assert {code_of(lambda write=write: write("Hi")) for write in text_writes} == {"rate_limited"}


FORMS = {
    "review": ("/films/{film}/review/", None, Review, "text", {}),
    "viewing": ("/films/{film}/log/", None, Viewing, "tags", {"rewatch": "on"}),
    "comment": ("/reviews/{review}/", "/reviews/{review}/comment/", Comment, "text", {}),
    "list": ("/lists/new/", None, FilmList, "title", {}),
    "new list": ("/films/{film}/lists/", None, ListItem, "note", {"title": "Sea"}),
    "night": ("/nights/new/", None, Night, "title", {}),
    "report": ("/reviews/{review}/report/", None, Report, "reason", {}),
    "film": ("/films/add/", None, Film, "title", {"is_new": "1"}),
    "invitation": ("/invitations/", None, Invitation, "unused", {"max_uses": 1, "days": 7}),
}


@pytest.mark.parametrize("name", FORMS)
def test_a_form_sent_again_corrects_its_row_and_a_new_form_adds_one(alice, bob, jaws, name):
    page, action, model, field, others = FORMS[name]
    ids = {"film": jaws.pk, "review": write_review(bob, jaws, "Teeth").pk}
    client, before = cast.signed_in(alice), model.objects.count()

    def new_key():
        return re.search(r'name="key" value="(\w+)"', client.get(page.format(**ids)).text)[1]

    def send(key, text):
        sent = client.post((action or page).format(**ids), {"key": key, field: text, **others})
        assert sent.status_code == 302
        return model.objects.count() - before

    key = new_key()
    assert [send(key, "first"), send(key, "first"), send(key, "second")] == [1, 1, 1]
    if name != "invitation":
        stored = model.objects.values_list("tags__name" if field == "tags" else field, flat=True)
        assert stored.latest("pk") == "second"
    assert send(new_key(), "second") == 2


def test_a_key_finds_nothing_of_another_member(alice, bob):
    assert create_list(alice, "Hers", key="k") != create_list(bob, "His", key="k")


def test_a_log_form_sent_again_corrects_its_review(alice, jaws):
    log_viewing(alice, jaws, text="He dies", key="k")
    log_viewing(alice, jaws, text="He dies", spoiler=True, half_stars=6, key="k")
    assert alice.reviews.get().spoiler
    assert alice.viewings.get().half_stars == alice.ratings.get().half_stars == 6


def test_an_imported_viewing_comes_off_the_watchlist_until_it_is_undone(alice, jaws):
    set_mark(alice, jaws, "watchlist", only_me=True)
    wanted = alice.marks.values_list("kind", "only_me", "posted_at")
    before = list(wanted.all())
    job = imported(alice, DIARY + "2020-05-01,Jaws,1975,,,,,2020-05-01\n", "diary.csv")
    assert not wanted.all()
    assert job.rows.get().explanation == "It came off your watchlist."
    undone(job)
    assert list(wanted.all()) == before
