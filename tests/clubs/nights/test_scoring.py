from datetime import date

from clubs.nights.planning import call_off, edit_night
from clubs.nights.scoring import score_night
from clubs.nights.times import Slot
from clubs.nights.voting import settle
from clubs.record.table import rows_for
from filmtrust.moderation.merging import merge_films
from movies.diary import log_viewing
from movies.privacy import set_only_me
from tests import cast
from tests.clubs.helpers import refusal


def scores(viewer, night):
    night.refresh_from_db()
    return rows_for(viewer, [night])[0].scores


def test_a_tap_logs_one_viewing_on_the_nights_date(watched, alice, bob, jaws):
    for half_stars in (3, 3, 7):
        score_night(bob, watched, half_stars)
    score_night(alice, watched, 4)
    assert list(bob.viewings.values_list("watched_on", "half_stars")) == [(watched.date, 7)]
    assert bob.ratings.get().half_stars == 7
    row = rows_for(alice, [watched])[0]
    assert (row.scores, row.mean, row.spread) == ({alice: 4, bob: 7}, 2.75, 1.5)
    assert watched.token in cast.signed_in(bob).get(jaws.get_absolute_url()).text


def test_only_guests_score_and_only_once_it_has_begun(friday, clock, bob, admin, jaws):
    settle(bob, friday, jaws)
    assert refusal(score_night, bob, friday, 8) == "too_soon"
    clock("2031-03-21 21:00")
    assert refusal(score_night, admin, friday, 8) == "not_a_guest"
    assert friday.token not in cast.signed_in(admin).get(jaws.get_absolute_url()).text


def test_a_viewing_logged_in_the_diary_is_the_score(watched, alice, bob, jaws):
    log_viewing(alice, jaws, watched_on=date(2030, 1, 1), half_stars=2)
    log_viewing(bob, jaws, watched_on=date(2031, 3, 22), half_stars=5, tags=["club"])
    assert scores(alice, watched) == {bob: 5}
    score_night(bob, watched, 6)
    assert bob.viewings.get().tags.get().name == "club"


def test_an_only_me_viewing_stays_hidden_and_holds_nothing_up(watched, alice, bob, jaws):
    log_viewing(bob, jaws, watched_on=watched.date, only_me=True)
    assert score_night(bob, watched, 8).only_me
    assert scores(alice, watched) == scores(bob, watched) == {}
    call_off(alice, watched)


def test_a_hidden_score_says_so_and_is_shared_in_one_tap(watched, alice, bob, jaws):
    log_viewing(bob, jaws, watched_on=date(2020, 1, 1), only_me=True)
    log_viewing(bob, jaws, watched_on=watched.date, only_me=True)
    client, page = cast.signed_in(bob), watched.get_absolute_url()
    scored = client.post(f"{page}score/", {"stars": "3"}, follow=True).text
    assert "nobody else sees your stars" in scored
    assert f"{page}score/share/" in scored
    for _ in range(2):
        client.post(f"{page}score/share/")
    assert scores(alice, watched) == {bob: 6}
    assert bob.viewings.shared().get().watched_on == watched.date
    assert not bob.ratings.get().only_me


def test_a_score_hidden_with_its_film_is_shared_with_it(watched, alice, bob, jaws):
    score_night(bob, watched, 4)
    set_only_me(bob, jaws, only_me=True)
    score_night(bob, watched, 6)
    set_only_me(bob, jaws, only_me=False)
    assert scores(alice, watched) == {bob: 6}


def test_a_guest_far_to_the_west_scores_on_their_own_date(friday, clock, alice, bob, jaws):
    edit_night(alice, friday, "Friday", time_zone="Pacific/Kiritimati")
    settle(bob, friday, jaws)
    bob.time_zone = "Pacific/Pago_Pago"
    bob.save()
    clock("2031-03-21 08:00")
    assert score_night(bob, friday, 6).watched_on == date(2031, 3, 20)
    assert scores(alice, friday) == {bob: 6}


def test_a_scored_night_keeps_its_film_and_date_but_follows_a_merge(watched, alice, bob, jaws):
    score_night(bob, watched, 6)
    other = cast.film("Lo squalo", 1975)
    assert refusal(settle, alice, watched, other) == "night_scored"
    later = [Slot(date(2031, 4, 1))]
    assert refusal(edit_night, alice, watched, "Friday", dates=later) == "night_scored"
    merge_films(jaws.pk, other.pk)
    assert (scores(alice, watched), watched.film) == ({bob: 6}, other)
