import os
from datetime import timedelta

import pytest
from django.contrib.sessions.models import Session
from django.core.cache import cache
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from filmtrust.server.housekeeping import CHORES, prune_files, prune_rows
from recommend.refitting import refit_task


@pytest.mark.parametrize("chore", CHORES)
def test_each_chore_runs_on_an_empty_site(db, chore, caplog):
    chore()
    assert not caplog.records


def test_only_old_rows_are_pruned(db):
    for name, days in (("old", -40), ("new", 1)):
        moment = timezone.now() + timedelta(days)
        Session.objects.create(session_key=name, expire_date=moment)
        cache.set(name, 1, days * 86_400)
        DBTaskResult.objects.filter(pk=refit_task.enqueue().id).update(finished_at=moment)
    waiting = refit_task.enqueue()
    prune_rows()

    assert Session.objects.get().pk == "new"
    assert DBTaskResult.objects.exclude(pk=waiting.id).get().finished_at > timezone.now()
    with connection.cursor() as cursor:
        cursor.execute("SELECT cache_key FROM cache WHERE cache_key IN (':1:old', ':1:new')")
        assert cursor.fetchall() == [(":1:new",)]


def test_only_old_leftovers_are_pruned(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    (tmp_path / "scratch-1").mkdir()
    for name in ("scratch-1/site", "before-upgrade-1.sqlite3", "filmtrust.sqlite3"):
        (tmp_path / name).touch()
    for path in tmp_path.iterdir():
        os.utime(path, (0, 0))
    (tmp_path / "before-upgrade-2.sqlite3").touch()
    prune_files()
    left = {path.name for path in tmp_path.iterdir()}
    assert left == {"filmtrust.sqlite3", "before-upgrade-2.sqlite3"}
