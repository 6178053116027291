from datetime import date

import pytest
from django.utils import translation

from movies.imports import planning
from movies.imports.known_films import import_known_films
from movies.imports.previews import make_preview
from movies.imports.reading.history import Entry, Kind
from movies.models import Film, ImportFilm
from movies.reviews import edit_review
from tests import cast
from tests.movies.imports.samples import (
    IMDB,
    LETTERBOXD,
    RATINGS,
    counts,
    imported,
    run,
    undone,
    uploaded,
)


def test_entries_keep_their_dates_tags_links_and_order(alice, jaws):
    imported(alice, LETTERBOXD)
    first, second = alice.viewings.order_by("watched_on")
    assert (first.watched_on, first.posted_at.date()) == (date(2020, 1, 2), date(2020, 1, 3))
    assert {tag.name for tag in first.tags.all()} == {"sea", "club night"}
    assert (second.rewatch, second.half_stars) == (True, 6)
    assert second.reviews.get().text == "Teeth.\n\n*Big* ones."
    assert alice.reviews.get(text="Sweet.").viewing is None
    assert set(jaws.marks.values_list("kind", flat=True)) == {"seen", "watchlist", "favourite"}
    items = alice.filmlists.get(description="**Wet** films").items.order_by("position")
    assert [(item.film.title, item.note) for item in items] == [
        ("Solaris", "An ocean"),
        ("Jaws", ""),
    ]


def test_two_diary_rows_are_two_viewings_and_one_vote(alice, jaws):
    imported(alice, LETTERBOXD["diary.csv"])
    jaws.refresh_from_db()
    assert (jaws.viewings.count(), jaws.rating_count, jaws.average) == (2, 1, 3)


def test_two_viewings_on_one_day_stay_two(alice):
    for _ in range(2):
        imported(alice, "Title,WatchedDate\n" + "Jaws,2020-01-01\n" * 2)
    assert counts() == {"Viewing": 2}


def test_the_lowest_rating_is_half_a_star(alice):
    imported(alice, RATINGS + "2020-01-01,Jaws,1975,u,0.5\n")
    rating = alice.ratings.get()
    assert (rating.half_stars, rating.original_score, rating.original_scale) == (1, 0.5, 5)


@pytest.mark.parametrize(
    ("keep", "rated", "expected"),
    [
        ("newer", "2019-01-01", 2),
        ("newer", "2021-01-01", 8),
        ("newer", "", 2),
        ("mine", "2021-01-01", 2),
        ("file", "2019-01-01", 8),
    ],
)
def test_which_rating_wins(alice, keep, rated, expected):
    imported(alice, RATINGS + "2020-01-01,Jaws,1975,u,2\n", only_me=True)
    imported(alice, RATINGS + f"{rated},Jaws,1975,u,5\n", keep=keep)
    rating = alice.ratings.get()
    assert (rating.half_stars, rating.only_me, rating.film.rating_count) == (expected, True, 0)


def test_an_edited_review_does_not_come_in_again(alice):
    imported(alice, LETTERBOXD)
    edit_review(alice.reviews.get(text="Sweet."), "Too sweet.", spoiler=False, only_me=False)
    imported(alice, LETTERBOXD)
    assert alice.reviews.count() == 2


def test_a_later_export_adds_to_its_list(alice):
    text = LETTERBOXD["lists/water.csv"]
    imported(alice, text)
    imported(alice, text + "3,Waterworld,1995,https://boxd.it/w,\n")
    imported(alice, text.replace("2022-01-01", "2024-01-01"))
    assert [each.items.count() for each in alice.filmlists.order_by("pk")] == [3, 2]


def test_a_dead_id_and_an_overlong_review_are_listed_and_the_rest_comes_in(alice):
    cast.film("Jaws", 1975, imdb_id="tt0073195")
    job = imported(alice, f"imdbID,Rating,Review\ntt0073195,4,{'x' * 20_001}\ntt0000001,3,\n")
    assert counts() == {"Rating": 1}
    too_long, dead = job.rows.filter(outcome="skipped").order_by("line")
    assert "limit of 20,000 characters" in too_long.explanation
    assert "no film here has its id" in dead.explanation


def test_a_file_cannot_change_a_film(alice):
    film = cast.film("Jaws", 1975, imdb_id="tt0073195")
    imported(alice, IMDB + "tt0073195,8,2020-01-01,Rude Name,movie,1999,,Nobody\n")
    assert alice.ratings.get().film == film
    assert Film.objects.values_list("title", "year", "directors").get() == ("Jaws", 1975, [])


def test_rows_past_the_limit_for_one_title_are_listed(alice):
    job = imported(alice, "Title,tmdbID,Rating\n" + "".join(f"A,{n},4\n" for n in range(1, 103)))
    assert (alice.ratings.count(), job.rows.filter(outcome="skipped").count()) == (100, 2)


@pytest.mark.parametrize(("rated", "expected"), [("2020-06-01", 6), ("2021-02-01", 2)])
def test_a_diary_row_that_is_newer_than_the_ratings_file_gives_the_rating(alice, rated, expected):
    ratings = RATINGS + f"{rated},Jaws,1975,https://boxd.it/a,2\n"
    imported(alice, {"ratings.csv": ratings, "diary.csv": LETTERBOXD["diary.csv"]})
    assert alice.ratings.get().half_stars == expected


def test_a_rewatch_with_the_same_stars_dates_the_rating_and_skips_nothing(alice):
    ratings = RATINGS + "2020-06-01,Jaws,1975,https://boxd.it/a,4\n"
    diary = LETTERBOXD["diary.csv"].splitlines()[0] + "\n2021-03-02,Jaws,1975,u,4,Yes,,2021-03-01\n"
    job = imported(alice, {"ratings.csv": ratings, "diary.csv": diary})
    assert str(alice.ratings.get().posted_at.date()) == "2021-03-01"
    assert not job.rows.exclude(outcome="imported").exists()


def test_an_only_me_diary_leaves_a_shared_rating(alice, jaws):
    imported(alice, RATINGS + "2019-01-01,Jaws,1975,u,2\n")
    imported(alice, LETTERBOXD["diary.csv"], only_me=True)
    assert alice.ratings.values_list("half_stars", "only_me").get() == (2, False)


@pytest.mark.parametrize(
    ("score", "only_me", "hidden", "redated", "stored"),
    [
        (2, True, 0, 0, (2, False, 2019)),
        (2, False, 0, 1, (2, False, 2022)),
        (5, True, 1, 0, (8, True, 2022)),
    ],
)
def test_the_preview_says_what_happens_to_a_rating(alice, score, only_me, hidden, redated, stored):
    imported(alice, RATINGS + "2019-01-01,Jaws,1975,u,2\n")
    rating = alice.ratings.values_list("half_stars", "only_me", "posted_at__year")
    job = uploaded(alice, RATINGS + f"2022-01-01,Jaws,1975,u,{score}\n", only_me=only_me)
    preview = make_preview(job, planning.read(job))
    assert (preview.hidden, preview.redated) == (hidden, redated)
    run(job)
    assert rating.get() == stored
    undone(job)
    assert rating.get() == (2, False, 2019)


def test_a_known_film_is_stored_under_its_own_title_in_any_language(alice, jaws):
    jaws.local_titles = {"de": "Der weiße Hai"}
    with translation.override("de"):
        job = import_known_films(alice, "Club", [(jaws, Entry(Kind.SEEN, "", 0))])
    assert ImportFilm.objects.get(job=job).title == "Jaws (1975)"


def test_a_sheets_placeholders_give_nothing_and_a_local_time_keeps_its_day(alice, jaws):
    rows = "Jaws,1975,8,Yes\nFargo,1996,0,No\n#REF!,,5,Yes\n"
    imported(alice, f"Title,Year,Rating (out of 10),Watched\n{rows}")
    imported(alice, "Title,Year,Date watched\nJaws,1975,2024-04-08T23:30:00-05:00\n")
    assert Film.objects.get() == alice.ratings.get().film == jaws
    assert str(alice.viewings.get().watched_on) == "2024-04-08"
