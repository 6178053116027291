import pytest
from django_tasks_db.models import DBTaskResult

from filmtrust.server.worker import MAX_ATTEMPTS, run_chore, run_next_job
from tests.filmtrust.server import jobs

pytestmark = pytest.mark.django_db(transaction=True)


def test_jobs_run_once_each_by_priority(tmp_path):
    notes = tmp_path / "notes"
    jobs.note.enqueue(str(notes), "later")
    urgent = jobs.note.using(priority=5).enqueue(str(notes), "urgent")
    assert [run_next_job() for _ in range(3)] == [True, True, False]
    assert notes.read_text().split() == ["urgent", "later"]
    urgent.refresh()
    assert urgent.return_value == "urgent"


@pytest.mark.parametrize(("deaths", "status"), [(1, "SUCCESSFUL"), (MAX_ATTEMPTS, "FAILED")])
def test_an_abandoned_job_is_taken_up_but_not_for_ever(tmp_path, deaths, status):
    jobs.note.enqueue(str(tmp_path / "notes"), "job")
    DBTaskResult.objects.update(status="RUNNING", worker_ids=["dead"] * deaths)
    assert run_next_job()
    assert DBTaskResult.objects.get().status == status
    assert (tmp_path / "notes").exists() == (status == "SUCCESSFUL")


def test_a_failure_is_stored_without_the_failing_row(alice, bob):
    jobs.break_a_constraint.enqueue(alice.pk, bob.pk)
    assert run_next_job()
    stored = DBTaskResult.objects.failed().get().traceback
    assert "friendship_trust" in stored
    assert "31337" not in stored


def test_a_failing_chore_is_logged(caplog):
    def divide():
        return 1 / 0

    run_chore(divide)
    assert "The chore divide failed" in caplog.text
