from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from filmtrust.export import jobs
from filmtrust.export.archive import export_bytes
from filmtrust.export.models import Export
from tests import cast


@pytest.fixture
def heavy(alice, jaws, monkeypatch):
    monkeypatch.setattr(jobs, "CHARACTERS_IN_A_REQUEST", 10)
    alice.reviews.create(film=jaws, text="More than ten characters")
    return cast.signed_in(alice)


def test_a_large_export_is_built_once_by_a_job_for_its_owner(heavy, alice, bob):
    for _ in range(2):
        assert "is being made" in heavy.post("/export/", follow=True).text
    assert DBTaskResult.objects.filter(task_path__endswith="build_export").count() == 1
    assert heavy.post("/export/", {"ready": ""}).status_code == 302
    jobs.build_export.call(Export.objects.get().pk)
    assert "is ready" in heavy.get("/export/").text
    assert heavy.post("/export/", {"ready": ""}).content == export_bytes(alice)
    assert cast.signed_in(bob).post("/export/", {"ready": ""}).status_code == 302


def test_an_export_is_kept_for_a_day(heavy):
    heavy.post("/export/")
    jobs.build_export.call(Export.objects.get().pk)
    Export.objects.update(requested_at=timezone.now() - timedelta(hours=25))
    assert heavy.post("/export/", {"ready": ""}).status_code == 302
    jobs.discard_old_exports()
    assert not Export.objects.exists()


def test_a_failed_export_says_so_and_can_be_asked_for_again(heavy, monkeypatch):
    heavy.post("/export/")
    monkeypatch.setattr(jobs, "export_bytes", lambda member: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        jobs.build_export.call(Export.objects.get().pk)
    assert "stopped your export" in heavy.get("/export/").text
    assert "is being made" in heavy.post("/export/", follow=True).text
