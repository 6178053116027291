from datetime import date

import pytest

from clubs.nights.planning import plan_night
from clubs.nights.scoring import score_night
from clubs.nights.times import Slot
from clubs.nights.voting import settle
from clubs.record.table import club_rows
from clubs.record.year import year_in_review
from movies.diary import edit_viewing
from social.friendships import block
from tests import cast
from tests.clubs.helpers import fresh
from tests.site.walking import answer

# The picker, then Alice's, Bob's and Chuck's half stars.
NIGHTS = {"=Alien": (0, 8, 7, 6), "Kes": (1, 8, 8, 1), "Ran": (2, 5, 4, 3), "Ida": (2, 4, 4, None)}


@pytest.fixture
def history(clock, club, alice, bob, chuck):
    members = (alice, bob, chuck)
    for day, (title, (picker, *scores)) in enumerate(NIGHTS.items(), start=1):
        past = {"dates": [Slot(date(2030, 5, day))], "has_happened": True}
        night = plan_night(alice, "Friday", club=club, picker=members[picker], **past)
        settle(alice, night, cast.film(title))
        for member, half_stars in zip(members, scores, strict=True):
            if half_stars:
                score_night(member, night, half_stars)


def titles(rows):
    return [row.night.film.title for row in rows]


def test_the_year_in_review(history, club, alice, bob, chuck):
    year = year_in_review(club_rows(alice, club))
    assert (titles(year.best), titles(year.divisive)[0]) == (["=Alien", "Kes", "Ran"], "Kes")
    assert year.pickers == [(chuck, 2.125, 2)]  # The others have only one pick each.
    assert (year.kindest.member, year.harshest.member) == (alice, chuck)
    assert year.harshest.stars == pytest.approx((-1.5 - 7 - 1.5) / 3 / 2)
    assert year.closest == (alice, bob, 0.25, 4)
    assert year.furthest[:2] == (alice, chuck)
    assert [pair.other for pair in year.matches] == [bob, alice, bob]


@pytest.mark.parametrize(
    ("sort", "expected"),
    [
        ("", "Ida Ran Kes =Alien"),
        ("-mean", "=Alien Kes Ida Ran"),
        ("@chuck", "Kes Ran =Alien Ida"),
        ("-@chuck", "=Alien Ran Kes Ida"),
        ("picker", "=Alien Kes Ida Ran"),
    ],
)
def test_the_record_sorts_with_empty_cells_last(history, club, bob, sort, expected):
    page = cast.signed_in(bob).get(f"/clubs/{club.pk}/record/", {"sort": sort}).context["page"]
    assert titles(page) == expected.split()


def test_the_download_is_safe_in_a_spreadsheet(history, club, alice):
    response = cast.signed_in(alice).get(f"/clubs/{club.pk}/record.csv?sort=date")
    assert response.content.decode("utf-8-sig").splitlines()[:2] == [
        "Date,Film,Year,Picked by,Theme,Alice,Bob,Chuck,Mean,Spread",
        "2030-05-01,'=Alien,,Alice,,4,3.5,3,3.5,1",
    ]


def pages(viewer, club):
    own = [
        f"/clubs/{club.pk}/{page}" for page in ("", "record/", "record.csv", "year/", "members/")
    ]
    addresses = own + [night.get_absolute_url() for night in club.nights.all()]
    client = cast.signed_in(viewer)
    return {address: answer(client.get(address)) for address in addresses}


def test_a_score_made_only_me_looks_like_no_score_at_all(history, club, bob, chuck):
    viewing = chuck.viewings.get(film__title="Kes")
    shared = pages(bob, club)
    same = {"watched_on": viewing.watched_on, "half_stars": 1, "rewatch": False, "tags": []}
    edit_viewing(viewing, **same, only_me=True)
    hidden = pages(bob, club)
    viewing.delete()
    assert shared != hidden == pages(bob, club)


def test_a_block_takes_each_out_of_the_others_record(history, club, bob, chuck):
    block(chuck, bob)
    assert not [address for address, page in pages(bob, club).items() if "chuck" in page.lower()]
    assert [row.mean for row in club_rows(fresh(bob), club)] == [2, 2.25, 4, 3.75]


def test_a_club_is_closed_to_everyone_outside_it(history, club, admin):
    answers = {page[:3] for address, page in pages(admin, club).items() if "/clubs/" in address}
    assert answers == {"404"}
