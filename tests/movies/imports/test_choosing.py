import pytest

from filmtrust.moderation.duplicates import delete_film
from movies.conversation import add_comment
from movies.imports import choosing
from movies.models import Film
from movies.ratings import rate_film
from tests import cast
from tests.movies.imports.samples import LETTERBOXD, counts, everything, imported, undone

HARBOUR = "Title,Year,Rating10,WatchedDate,Review\nHarbour,2018,8,2020-01-01,Calm\n"


def test_title_and_year_need_no_question(alice):
    wanted, _ = cast.film("Solaris", 1972), cast.film("Solaris", 2002)
    imported(alice, "Title,Year,Rating10\nSolaris,1972,8\n")
    assert alice.ratings.get().film == wanted


@pytest.mark.parametrize("years", [(2017, 2019), (2018, 2018)])
def test_between_two_films_the_member_is_asked_and_shown_the_directors(alice, years):
    one, other = (
        cast.film("Harbour", y, directors=[name])
        for y, name in zip(years, ("Ito", "Okafor"), strict=True)
    )
    job = imported(alice, HARBOUR)
    assert counts() == {}
    client, url = cast.signed_in(alice), f"{job.get_absolute_url()}films/"
    page = client.get(url).text
    assert "Ito" in page
    assert "Okafor" in page

    client.post(f"{url}{job.films.get().pk}/", {"film": other.pk})
    assert alice.ratings.get().film == alice.reviews.get().viewing.film == other
    assert not imported(alice, HARBOUR).rows.exclude(outcome="unchanged").exists()
    assert not one.ratings.exists()


def test_a_waiting_film_can_be_added_or_left_out(alice, bob):
    cast.film("Harbour", 2017)
    ours, theirs = imported(alice, HARBOUR), imported(bob, HARBOUR)
    choosing.choose_new_film(ours.films.get())
    choosing.leave_out(theirs.films.get())
    assert alice.ratings.get().film.year == 2018
    assert set(theirs.rows.values_list("outcome", flat=True)) == {"skipped"}


@pytest.mark.parametrize("times_imported", [1, 2])
def test_correcting_a_match_moves_everything(alice, bob, jaws, times_imported):
    right = cast.film("Jaws 2", 1978)
    cast.rate(alice, jaws, 1)
    made = [imported(alice, LETTERBOXD, keep="file") for _ in range(times_imported)]
    add_comment(bob, jaws.reviews.get().pk, "Agreed")
    choosing.choose_film(made[-1].films.get(film=jaws), right)

    averages = dict(Film.objects.values_list("pk", "average"))
    assert (averages[jaws.pk], averages[right.pk]) == (1, 3.5)
    related = ("viewings", "reviews", "marks", "list_items")
    assert [getattr(jaws, name).count() for name in related] == [0, 0, 0, 0]
    assert [getattr(right, name).count() for name in related] == [2, 1, 3, 1]
    assert right.reviews.get().comments.count() == 1

    before = everything()
    made.append(imported(alice, LETTERBOXD))
    assert everything() == before
    for job in made:
        undone(job)
    assert counts() == {"Rating": 1, "Review": 1, "Viewing": 1}  # Bob has commented on the review.


def test_what_was_made_only_me_stays_so_when_its_film_is_corrected(alice, jaws):
    right = cast.film("Jaws 2", 1978)
    job = imported(alice, LETTERBOXD)
    rate_film(alice, jaws, jaws.ratings.get().half_stars, only_me=True)
    jaws.marks.filter(kind="favourite").update(only_me=True)
    choosing.choose_film(job.films.get(film=jaws), right)
    assert right.ratings.get().only_me
    assert right.marks.get(only_me=True).kind == "favourite"


def test_lone_candidates_can_be_accepted_together(alice, jaws):
    heat = cast.film("Heat", 1995)
    for title, year in (("Solaris", 1972), ("Solaris", 2002), ("Alien", 1979)):
        cast.film(title, year)
    rows = "Jaws,,8\nHeat,,6\nSolaris,,7\nAlien,1978,7\nAlien,1980,7\n"
    job = imported(alice, f"Title,Year,Rating10\n{rows}")
    client, url = cast.signed_in(alice), f"{job.get_absolute_url()}films/"
    assert "Accept those 2" in client.get(url).text
    client.post(url, {"subjects": list(job.films.values_list("pk", flat=True))})
    assert {rating.film for rating in alice.ratings.all()} == {jaws, heat}


def test_a_correction_doubles_nothing_that_the_right_film_has(alice):
    imported(alice, HARBOUR)
    right = Film.objects.get()
    job = imported(alice, HARBOUR.replace("Harbour", "Boats"))
    choosing.choose_film(job.films.get(), right)
    assert counts() == {"Rating": 1, "Review": 1, "Viewing": 1}
    assert set(job.rows.values_list("outcome", flat=True)) == {"unchanged"}


def test_rows_whose_film_was_deleted_come_back_whole(alice, admin, jaws):
    job = imported(alice, HARBOUR)
    delete_film(alice.ratings.get().film_id, admin)
    choosing.choose_film(job.films.get(), jaws)
    assert alice.ratings.get().film == alice.reviews.get().viewing.film == jaws


@pytest.mark.parametrize(("other_rows", "asked"), [(1, 3), (4, 0)])
def test_years_that_may_be_when_films_were_watched_are_asked_about(alice, other_rows, asked):
    known = [cast.film(title, 1980, fame=60) for title in ("Fargo", "Heat", "Casablanca")]
    titles = [*(film.title for film in known), *["Unheard", "Of", "Short", "Reel"][:other_rows]]
    job = imported(alice, "Year,Title,Rating10\n" + "".join(f"2023,{each},8\n" for each in titles))
    waiting = list(job.films.filter(status="waiting"))
    choosing.choose_lone_candidates(job, waiting)
    assert len(waiting) == alice.ratings.filter(film__in=known).count() == asked
