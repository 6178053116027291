"""Following a diary, against a stand-in on loopback. Its entries are invented."""

import io
import re
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.management import call_command
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from connect.letterboxd.following import allow_letterboxd, follow_diary, stop_following
from connect.letterboxd.polling import Letterboxd, check_diary, queue_due_diaries
from connect.models import FollowedDiary
from filmtrust.moderation.members import suspend_member
from movies.diary import delete_viewing, edit_viewing, log_viewing, set_stars
from movies.imports import jobs
from movies.models import Film
from movies.ratings import clear_ratings
from movies.reviews import delete_review, edit_review
from social.friendships import set_trust
from tests import cast
from tests.movies.imports.samples import DIARY, RATINGS, REVIEWS, imported, undone

PAGE = "/settings/connections/letterboxd/"
ZIP = {
    "ratings.csv": RATINGS + "2024-02-02,Jaws,1975,https://boxd.it/a,4.5\n",
    "diary.csv": DIARY + "2024-02-02,Jaws,1975,https://boxd.it/e,4.5,,,2024-02-01\n",
    "reviews.csv": REVIEWS + "2024-02-02,Jaws,1975,https://boxd.it/e,4.5,,Teeth!,,2024-02-01\n",
}


def item(number=1, title="Jaws", day="2024-02-01", stars=4.5, review="", film="movieId>578"):
    text = review or "<p>Watched on Thursday February 1, 2024.</p>"
    rating = f"<letterboxd:memberRating>{stars}</letterboxd:memberRating>" if stars else ""
    return f"""<item> <title>{title}, 1975</title>
      <guid isPermaLink="false">letterboxd-{"review" if review else "watch"}-{number}</guid>
      <pubDate>Fri, 2 Feb 2024 11:00:10 +1300</pubDate>
      <letterboxd:watchedDate>{day}</letterboxd:watchedDate>
      <letterboxd:rewatch>No</letterboxd:rewatch>
      <letterboxd:filmTitle>{title}</letterboxd:filmTitle>
      <letterboxd:filmYear>1975</letterboxd:filmYear> {rating}
      <tmdb:{film}</tmdb:{film.partition(">")[0]}>
      <description><![CDATA[ <p><img src="https://example.org/p.jpg"/></p> {text} ]]></description>
    </item>"""


def feed(*items):
    return f"""<?xml version='1.0' encoding='utf-8'?>
      <rss version="2.0" xmlns:letterboxd="https://letterboxd.com"
        xmlns:tmdb="https://themoviedb.org"><channel>{"".join(items)}</channel></rss>"""


REVIEWED = item(review="<p>Teeth.</p><p><i>Big</i> ones &amp; more.</p>")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.body.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture
def poll(alice, jaws, settings, monkeypatch):
    """Serves a reply, and runs the check of Alice's diary."""
    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    settings.LETTERBOXD_URL = f"http://127.0.0.1:{server.server_port}"
    monkeypatch.setattr(Letterboxd, "seconds_between_requests", 0)
    allow_letterboxd(allowed=True)
    follow_diary(alice, "https://letterboxd.com/Some_One/films/")

    def poll(*items, body=None, status=200):
        server.status, server.body = status, feed(*items) if body is None else body
        check_diary.call(FollowedDiary.objects.get().pk)
        return FollowedDiary.objects.get()

    poll.asked = server.asked = []
    yield poll
    server.shutdown()
    server.server_close()


def counts(member):
    return member.viewings.count(), member.reviews.count(), member.ratings.count()


def test_an_entry_arrives_once_and_reaches_a_friends_home(poll, alice, bob, jaws):
    set_trust(bob, alice, 8)
    for _ in range(2):
        assert poll(REVIEWED, item(2, "A Series", film="tvId>578")).worked_at
    assert poll.asked == ["/some_one/rss/"] * 2
    viewing, review = alice.viewings.get(), alice.reviews.get()
    assert (viewing.film, viewing.watched_on, viewing.half_stars) == (jaws, date(2024, 2, 1), 7)
    assert (review.text, review.viewing) == ("Teeth.\n\n*Big* ones & more.", viewing)
    assert alice.ratings.get().half_stars == 7
    assert "Teeth." in cast.signed_in(bob).get("/").text
    assert "last read" in cast.signed_in(alice).get(PAGE).text


def test_a_spoiler_warning_is_a_flag_and_a_new_film_is_added(poll, alice):
    warned = "<p><em>This review may contain spoilers.</em></p> <p>It sinks.</p>"
    poll(item(title="Harbour", review=warned, film="movieId>9"))
    review = alice.reviews.get()
    assert (review.text, review.spoiler, review.film.tmdb_id) == ("It sinks.", True, 9)


def test_stars_and_a_review_added_later_arrive_without_a_second_viewing(poll, alice):
    poll(item(stars=None))
    assert counts(alice) == (1, 0, 0)
    poll(REVIEWED)
    assert counts(alice) == (1, 1, 1)
    assert alice.reviews.get().viewing == alice.viewings.get(half_stars=7)
    poll(item(2), REVIEWED)  # The same film again that day.
    assert counts(alice) == (2, 1, 1)


@pytest.mark.parametrize("zip_first", [True, False])
@pytest.mark.parametrize("change", ["nothing", "edit", "delete"])
def test_a_zip_doubles_nothing_and_undoes_no_change(poll, alice, jaws, zip_first, change):
    first, second = lambda: imported(alice, ZIP), lambda: poll(REVIEWED)
    (first if zip_first else second)()
    viewing, review = alice.viewings.get(), alice.reviews.get()
    if change == "edit":
        kept = {"rewatch": False, "tags": [], "only_me": False}
        edit_viewing(viewing, watched_on=date(2024, 1, 5), half_stars=7, **kept)
        edit_review(review, "On reflection, no.", spoiler=False, only_me=False)
        cast.rate(alice, jaws, 1)
    if change == "delete":
        delete_viewing(viewing)
        delete_review(review)

    def state():
        stars = alice.ratings.get().half_stars
        return list(alice.viewings.values()), list(alice.reviews.values()), stars

    before = state()
    (second if zip_first else first)()
    poll(REVIEWED)
    assert state() == before


CORRECTED = item(day="2024-01-31", stars=3, review="<p>Gums.</p>")


def opinions(member):
    viewing, review = member.viewings.get(), member.reviews.get()
    return viewing.watched_on.day, viewing.half_stars, member.ratings.get().half_stars, review.text


@pytest.mark.parametrize("zip_first", [True, False])
def test_a_correction_there_follows_and_a_later_zip_doubles_nothing(poll, alice, jaws, zip_first):
    if zip_first:
        imported(alice, ZIP)
    for entry in (REVIEWED, CORRECTED, CORRECTED):
        poll(entry)
    assert opinions(alice) == (31, 4, 4, "Gums.")
    assert Film.objects.get().average == 2
    changed = {"2024-02-01": "2024-01-31", "4.5": "3", "Teeth!": "Gums!"}
    later = {name: re.sub("|".join(changed), lambda m: changed[m[0]], ZIP[name]) for name in ZIP}
    imported(alice, later)
    assert opinions(alice) == (31, 4, 4, "Gums.")


def test_a_correction_there_leaves_what_was_changed_here(poll, alice, jaws):
    poll(REVIEWED)
    edit_review(alice.reviews.get(), "Mine.", spoiler=False, only_me=False)
    cast.rate(alice, jaws, 1)
    poll(CORRECTED)
    assert opinions(alice) == (31, 4, 2, "Mine.")
    set_stars(alice.viewings.get(), 1)
    poll(item(day="2024-01-31", stars=5, review="<p>Fins.</p>"))
    assert opinions(alice) == (31, 1, 2, "Mine.")


def test_a_correction_there_leaves_a_viewing_that_was_logged_here(poll, alice, jaws):
    log_viewing(alice, jaws, watched_on=date(2024, 2, 1), half_stars=7)
    poll(REVIEWED)
    poll(CORRECTED)
    assert opinions(alice)[:2] == (1, 7)


@pytest.mark.parametrize("zip_first", [True, False])
def test_a_cleared_rating_stays_cleared_until_it_is_rated_anew(poll, alice, jaws, zip_first):
    first, second = lambda: imported(alice, ZIP), lambda: poll(REVIEWED)
    (first if zip_first else second)()
    clear_ratings(alice, [jaws.pk])
    (second if zip_first else first)()
    assert not alice.ratings.exists()
    imported(alice, {"ratings.csv": RATINGS + "2024-06-01,Jaws,1975,https://boxd.it/a,4.5\n"})
    assert alice.ratings.get().half_stars == 7


@pytest.mark.parametrize("stars_at_first", [3, None])
def test_a_viewing_with_no_stars_takes_the_feeds(poll, alice, jaws, stars_at_first):
    log_viewing(alice, jaws, watched_on=date(2024, 2, 1))
    poll(item(stars=stars_at_first))
    poll(item())
    assert alice.viewings.get().half_stars == 7
    undone(alice.imports.get())
    assert alice.viewings.values_list("half_stars", "original_score").get() == (None, None)


def test_a_zip_adds_its_tags_once(poll, alice):
    tagged = {"diary.csv": ZIP["diary.csv"].replace(",,,2024", ",,cinema,2024")}
    poll(item())
    tags = alice.viewings.get().tags
    undone(imported(alice, tagged))
    assert not tags.exists()
    imported(alice, tagged)
    assert tags.get().name == "cinema"
    tags.all().delete()
    imported(alice, tagged)
    assert not tags.exists()


def test_an_only_me_file_adds_nothing_to_a_shared_viewing(alice, jaws):
    log_viewing(alice, jaws, watched_on=date(2024, 2, 1))
    imported(alice, ZIP, only_me=True)
    assert alice.viewings.get().half_stars is None


def test_undo_takes_it_all_back_for_good(poll, alice):
    poll(REVIEWED)
    job = poll(CORRECTED).job
    jobs.undo(job)
    jobs.run_import.call(job.pk)
    assert counts(alice) == (0, 0, 0)
    stop_following(alice)
    follow_diary(alice, "some_one")
    poll(item(2, day="2024-02-02"), REVIEWED)
    assert counts(alice) == (1, 0, 1)


def test_a_day_that_has_not_begun_here_waits(poll, alice):
    tomorrow = timezone.localdate() + timedelta(days=1)
    assert poll(item(day=tomorrow)).seen == []
    assert counts(alice) == (0, 0, 0)


@pytest.mark.parametrize(
    ("status", "body", "trouble"),
    [
        (200, feed(), ""),
        (404, "", "unknown"),
        (429, "", "busy"),
        (503, "", "down"),
        (200, "Title,Year,Rating\nJaws,1975,4", "unreadable"),
        (200, feed(REVIEWED)[:-20], "unreadable"),
        (200, feed("<item><guid>1</guid></item>"), "unreadable"),
        (200, '<!DOCTYPE rss [<!ENTITY a "b">]><rss>&a;</rss>', "unreadable"),
        (200, feed(REVIEWED, " " * 2_000_000), "unreadable"),
    ],
    ids=range(9),
)
def test_a_bad_answer_is_explained_and_changes_nothing(poll, alice, status, body, trouble):
    diary = poll(body=body, status=status)
    assert (diary.trouble, counts(alice), Film.objects.count()) == (trouble, (0, 0, 0), 1)
    assert diary.get_trouble_display() in cast.signed_in(alice).get(PAGE).text


def test_a_failing_letterboxd_is_left_alone(poll):
    poll(status=429)
    diary = poll(REVIEWED)
    assert (diary.trouble, len(poll.asked)) == ("busy", 1)
    assert diary.due_at < timezone.now() + timedelta(minutes=10)  # It was not this feed's fault.


def test_a_diary_is_queued_once_an_hour(poll):
    for _ in range(2):
        queue_due_diaries()
    assert DBTaskResult.objects.filter(task_path=check_diary.module_path).count() == 1
    assert poll().due_at > timezone.now() + timedelta(minutes=59)


@pytest.mark.parametrize("cause", ["forbidden", "stopped", "suspended"])
def test_nothing_is_fetched_once_it_is_off(poll, alice, admin, cause):
    {
        "forbidden": lambda: allow_letterboxd(allowed=False),
        "stopped": lambda: cast.signed_in(alice).post(f"{PAGE}stop/"),
        "suspended": lambda: suspend_member(admin, alice),
    }[cause]()
    poll(REVIEWED)
    assert poll.asked == []


def test_an_administrator_must_allow_it_and_a_name_is_no_address(alice, admin):
    client = cast.signed_in(alice)
    assert client.post(PAGE, {"name": "someone"}).status_code == 400
    assert client.post("/admin/connections/", {"allows_letterboxd": "True"}).status_code == 404
    cast.signed_in(admin).post("/admin/connections/", {"allows_letterboxd": "True"})
    for name in ("../x", "a.example.org/x", "some?one", ""):
        assert client.post(PAGE, {"name": name}).status_code == 400
    assert client.post(PAGE, {"name": "@SomeOne"}).status_code == 302
    assert FollowedDiary.objects.get().name == "someone"


def test_import_history_reads_a_saved_feed(alice, jaws, tmp_path):
    (tmp_path / "rss.xml").write_text(feed(REVIEWED))
    for _ in range(2):
        call_command("import_history", "alice", str(tmp_path / "rss.xml"), stdout=io.StringIO())
    imported(alice, ZIP)
    assert counts(alice) == (1, 1, 1)
    assert alice.viewings.get().imported
