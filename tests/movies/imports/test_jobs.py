import re
import threading
from collections import Counter
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from movies.imports import jobs, planning
from movies.imports.matches import LATE_YEARS_DOUBTED
from movies.models import Film, Import, ImportUpload, Mark
from tests import cast
from tests.movies.imports.samples import (
    LETTERBOXD,
    counts,
    everything,
    imported,
    run,
    undone,
    uploaded,
)

WHOLE = Counter(Rating=1, Viewing=2, Tag=2, Review=2, Mark=5, FilmList=1, ListItem=2)


@pytest.fixture
def small_steps(monkeypatch):
    monkeypatch.setattr(planning, "ROWS_PER_STEP", 2)


def test_a_whole_history_arrives_and_its_upload_is_dropped(alice, jaws):
    job = imported(alice, LETTERBOXD)
    assert (job.state, counts()) == ("done", WHOLE)
    assert not ImportUpload.objects.exists()
    assert all(row.get("imported", True) for rows in everything().values() for row in rows)


def test_the_same_file_twice_changes_nothing(alice):
    imported(alice, LETTERBOXD)
    before, films = everything(), Film.objects.count()
    again = imported(alice, LETTERBOXD)
    assert (everything(), Film.objects.count()) == (before, films)
    assert not again.rows.filter(outcome="imported").exists()


class Killed(BaseException):
    pass


def break_at(word, error):
    def wrapper(execute, sql, params, many, context):
        if sql.startswith('INSERT INTO "movies_importrow"') and word in str(params):
            raise error
        return execute(sql, params, many, context)

    return connection.execute_wrapper(wrapper)


@pytest.mark.parametrize(("error", "visibly"), [(Killed, False), (OSError, True)])
def test_a_job_that_breaks_off_carries_on_where_it_was(alice, small_steps, error, visibly):
    job = uploaded(alice, LETTERBOXD)
    with break_at("Solaris (1972)", error), pytest.raises(error):
        run(job)
    job.refresh_from_db()
    assert (job.failed, job.steps_done) == (visibly, job.steps - 1)
    assert (run(job).state, job.failed, counts()) == ("done", False, WHOLE)
    assert not job.rows.filter(outcome="unchanged").exists()
    assert set(job.films.values_list("status", flat=True)) == {"added"}


def test_half_an_import_can_be_undone(alice, small_steps):
    job = uploaded(alice, LETTERBOXD)
    with break_at("Solaris (1972)", Killed), pytest.raises(Killed):
        run(job)
    assert (undone(job).state, counts()) == ("undone", {})


def test_two_members_and_two_workers_at_once_share_films_and_repeat_nothing(
    transactional_db, small_steps
):
    first, second = (uploaded(cast.member(name), LETTERBOXD) for name in ("alice", "bob"))

    def work(job):
        try:
            jobs.run_import.call(job.pk)
        finally:
            connection.close()

    workers = [threading.Thread(target=work, args=[job]) for job in (first, first, second)]
    for worker in workers:
        worker.start()
    for worker in workers:
        worker.join()
    assert Film.objects.count() == 3
    assert counts() == WHOLE + WHOLE
    assert first.rows.count() == second.rows.count()
    assert set(Import.objects.values_list("state", "failed")) == {("done", False)}


def test_queries_do_not_grow_with_the_rows_of_a_step(alice, bob, chuck):
    def queries(member, films):
        text = "".join(f"{member} {n},2000,8,2020-01-01,Good,tag\n" for n in range(films))
        job = uploaded(member, "Title,Year,Rating10,WatchedDate,Review,Tags\n" + text)
        with CaptureQueriesContext(connection) as captured:
            run(job)
        return len(captured)

    imported(alice, LETTERBOXD)
    queries(chuck, 1)  # The index is then as far behind for both.
    assert queries(alice, LATE_YEARS_DOUBTED) == queries(bob, 15)


def test_previews_do_not_pile_up(alice):
    for _ in range(jobs.PREVIEWS_KEPT + 2):
        last = jobs.upload(alice, "ratings.csv", LETTERBOXD["ratings.csv"].encode())
    assert ImportUpload.objects.count() == jobs.PREVIEWS_KEPT
    alice.imports.exclude(pk=last.pk).update(created_at=timezone.now() - timedelta(days=8))
    jobs.discard_old_previews()
    assert ImportUpload.objects.get().job == last


@pytest.mark.parametrize(
    ("sample", "expected"),
    [
        ("letterboxd-2024.zip", (233, 317, 127, 113, 6, 0)),
        ("letterboxd-2026.zip", (556, 666, 23, 856, 8, 0)),
        ("imdb-ratings-2019.csv", (390, 0, 0, 0, 0, 70)),
        ("imdb-ratings-2026.csv", (222, 0, 0, 0, 0, 741)),
        ("imdb-watchlist-2013.csv", (81, 0, 0, 440, 0, 17)),
        ("imdb-watchlist-2024.csv", (1, 0, 0, 1141, 0, 409)),
        ("criticker.csv", (1329, 0, 8, 0, 0, 159)),
        ("movielens.csv", (147, 0, 0, 0, 0, 0)),
        ("tmdb.csv", (538, 0, 0, 0, 0, 26)),
        ("trakt-ratings-movies.json", (299, 0, 0, 0, 0, 1)),  # one IMDb id comes twice
    ],
)
def test_real_exports_into_a_site_with_no_films(alice, public_data, sample, expected):
    job = imported(alice, (public_data / "exports" / sample).read_bytes(), sample)
    wanted = alice.marks.filter(kind=Mark.Kind.WATCHLIST)
    not_imported = job.rows.exclude(outcome="imported").exclude(kind="file")
    kinds = (alice.ratings, alice.viewings, alice.reviews, wanted, alice.filmlists, not_imported)
    assert tuple(kind.count() for kind in kinds) == expected
    assert all(re.search("television|later rating", row.explanation) for row in not_imported)
    assert not Film.objects.filter(title__regex="Ã|&amp;|\ufffd").exists()
