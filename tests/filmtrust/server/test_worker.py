import threading

import pytest
from django_tasks_db.models import DBTaskResult

from common.locks import site_lock
from common.queues import QUICK, SLOW
from filmtrust.server.worker import MAX_ATTEMPTS, run_chore, run_next_job, start_threads
from movies.imports import jobs as imports
from tests.filmtrust.server import jobs
from tests.movies.imports.samples import RATINGS
from tests.serving import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


def test_jobs_run_once_each_by_priority(tmp_path):
    notes = tmp_path / "notes"
    jobs.note.enqueue(str(notes), "later")
    urgent = jobs.note.using(priority=5).enqueue(str(notes), "urgent")
    assert [run_next_job(QUICK) for _ in range(3)] == [True, True, False]
    assert notes.read_text().split() == ["urgent", "later"]
    urgent.refresh()
    assert urgent.return_value == "urgent"


@pytest.mark.parametrize(("deaths", "status"), [(1, "SUCCESSFUL"), (MAX_ATTEMPTS, "FAILED")])
def test_an_abandoned_job_is_taken_up_but_not_for_ever(tmp_path, deaths, status):
    jobs.note.enqueue(str(tmp_path / "notes"), "job")
    DBTaskResult.objects.update(status="RUNNING", worker_ids=["dead"] * deaths)
    assert run_next_job(QUICK)
    assert DBTaskResult.objects.get().status == status
    assert (tmp_path / "notes").exists() == (status == "SUCCESSFUL")


def test_a_failure_is_stored_without_the_failing_row(alice, bob):
    jobs.break_a_constraint.enqueue(alice.pk, bob.pk)
    assert run_next_job(QUICK)
    stored = DBTaskResult.objects.failed().get().traceback
    assert "friendship_trust" in stored
    assert "31337" not in stored


def test_a_failing_chore_is_logged(caplog):
    def divide():
        return 1 / 0

    run_chore(divide)
    assert "The chore divide failed" in caplog.text


def test_a_small_import_does_not_wait_for_a_slow_job(alice, jaws, monkeypatch):
    monkeypatch.setattr("filmtrust.server.worker.CHORES", {threading.get_ident: 60})
    stop = threading.Event()
    with site_lock("gate"):
        slow = jobs.wait_at_gate.using(queue_name=SLOW).enqueue()
        threads = start_threads(stop)
        try:
            wait_for(DBTaskResult.objects.running().exists)
            job = imports.upload(alice, "ratings.csv", f"{RATINGS}2021-05-01,Jaws,1975,,4".encode())
            imports.start(job, rows=1)
            wait_for(alice.ratings.exists)
            slow.refresh()
            assert not slow.is_finished
        finally:
            stop.set()
    for thread in threads:
        thread.join()
