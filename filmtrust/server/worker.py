"""The background worker: runs queued jobs and the periodic chores.

A worker holds a job's lock for as long as it runs the job. So a job that is marked as running, but
whose lock is free, has lost its worker and is taken up again from its start.
"""

import logging
import os
import socket
import threading
import time

from django.db import Error, connection
from django_tasks import TaskContext
from django_tasks_db.models import DBTaskResult

from filmtrust.database import drop_dead_connection
from filmtrust.housekeeping import CHORES, Chore
from filmtrust.locks import site_lock
from filmtrust.logs import summary

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
POLL_SECONDS = 0.5


class JobFailedError(Exception):
    """What is stored for a failed job. The log has the traceback."""


def work(stop: threading.Event) -> None:
    due = dict.fromkeys(CHORES, 0.0)
    while not stop.is_set():
        try:
            drop_dead_connection()
            was_busy = run_next_job()
            for chore, seconds in CHORES.items():
                if due[chore] <= time.monotonic() and not stop.is_set():
                    run_chore(chore)
                    due[chore] = time.monotonic() + seconds
        except (Error, OSError) as error:
            logger.error("The worker is waiting for the database: %s", summary(error))
            connection.close()
            stop.wait(3)
        else:
            stop.wait(0 if was_busy else POLL_SECONDS)


def run_next_job() -> bool:
    """False when no job is waiting."""
    unfinished = DBTaskResult.objects.ready() | DBTaskResult.objects.running()
    for job_id in unfinished.values_list("pk", flat=True)[:100]:
        with site_lock(f"job-{job_id}", wait=False) as is_held:
            # Another worker may have finished the job since it was listed.
            if is_held and (job := unfinished.filter(pk=job_id).first()):
                _run(job)
                return True
    return False


def run_chore(chore: Chore) -> None:
    with site_lock(f"chore-{chore.__name__}", wait=False) as is_held:
        if is_held:
            try:
                chore()
            except Exception:
                logger.exception("The chore %s failed", chore.__name__)


def _run(job: "DBTaskResult[..., object]") -> None:
    try:
        if len(job.worker_ids) >= MAX_ATTEMPTS:
            raise JobFailedError(f"The worker died {MAX_ATTEMPTS} times while running this job.")
        job.claim(f"{socket.gethostname()}:{os.getpid()}")
        task, result = job.task, job.task_result
        context = [TaskContext(task_result=result)] if task.takes_context else []
        job.set_successful(task.call(*context, *result.args, **result.kwargs))
    except Exception as error:
        logger.exception("The job %s failed", job.task_path)
        # If the database has gone this fails too, and the job is taken up when it is back.
        job.set_failed(JobFailedError(f"{type(error).__name__}: {summary(error)}"))
