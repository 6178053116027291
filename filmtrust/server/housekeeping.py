"""Chores that each machine's background worker runs when it starts, and then at intervals."""

import shutil
import time
from collections.abc import Callable
from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import connection
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from accounts.submissions import forget_old_submissions
from clubs.nights.reminders import send_reminders
from clubs.sheets.importing import discard_old_uploads
from common.limits import HOUR
from connect.letterboxd.polling import queue_due_diaries
from connect.media_servers.plays import forget_old_plays
from filmtrust.export.jobs import discard_old_exports
from filmtrust.home.digest import queue_digests
from filmtrust.moderation.deletion import resume_erasures
from filmtrust.moderation.duplicates import merge_sure_duplicates
from movies.catalogue.jobs import tend_catalogue
from movies.catalogue.usage import tend_members_films
from movies.imports.jobs import discard_old_previews
from notifications.delivery.outbox import prune_deliveries
from notifications.writes import prune_events
from recommend.network import discard_snapshot_of_leavers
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
    # A scratch folder outlives its command only if that was killed.
    days_kept = {"before-upgrade-*.sqlite3": DAYS_KEPT, "locks/job-*": 1, "scratch-*": 1}
    for pattern, days in days_kept.items():
        for path in settings.DATA_DIR.glob(pattern):
            if path.stat().st_mtime < time.time() - days * DAY:
                shutil.rmtree(path) if path.is_dir() else path.unlink()


# Each chore with the seconds between its runs. A chore must do no harm when run twice.
CHORES: dict[Chore, int] = {
    refit_if_stale: 10,
    tend_catalogue: HOUR,
    tend_members_films: HOUR,
    merge_sure_duplicates: DAY,
    send_reminders: 60,
    queue_due_diaries: 60,
    forget_old_plays: DAY,
    prune_rows: HOUR,
    resume_erasures: HOUR,
    discard_snapshot_of_leavers: 60,
    prune_files: DAY,
    prune_events: DAY,
    queue_digests: HOUR,
    prune_deliveries: HOUR,
    forget_old_submissions: DAY,
    discard_old_previews: HOUR,
    discard_old_exports: HOUR,
    discard_old_uploads: DAY,
}
