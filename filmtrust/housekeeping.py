"""Chores that each machine's background worker runs when it starts, and then at intervals."""

import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.common.limits import HOUR
from movies.catalogue.jobs import tend_catalogue
from recommend.refitting import refit_if_stale

Chore = Callable[[], object]

DAY = 24 * HOUR
DAYS_KEPT = 30


def prune_rows() -> None:
    SessionStore.clear_expired()
    DBTaskResult.objects.filter(finished_at__lt=timezone.now() - timedelta(DAYS_KEPT)).delete()
    with connection.cursor() as cursor:
        now = connection.ops.adapt_datetimefield_value(timezone.now())
        cursor.execute("DELETE FROM cache WHERE expires < %s", [now])


def prune_files() -> None:
    for pattern in ("before-upgrade-*.sqlite3", "locks/job-*"):
        for path in settings.DATA_DIR.glob(pattern):
            if path.stat().st_mtime < time.time() - DAYS_KEPT * DAY:
                path.unlink()


# Each chore with the seconds between its runs. A chore must do no harm when run twice.
CHORES: dict[Chore, int] = {
    refit_if_stale: 10,
    tend_catalogue: HOUR,
    prune_rows: HOUR,
    prune_files: DAY,
}
