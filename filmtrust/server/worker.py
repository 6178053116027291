"""The background worker: runs queued jobs and the periodic chores, and delivers messages.

A worker holds a job's lock for as long as it runs the job. So a job that is marked as running, but
whose lock is free, has lost its worker and is taken up again from its start.
"""

import logging
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
from functools import partial

from django.conf import settings
from django.db import Error, connection
from django_tasks import TaskContext
from django_tasks_db.models import DBTaskResult

from common.locks import site_lock
from common.logs import summary
from common.queues import QUEUES
from filmtrust.database.connections import drop_dead_connection
from filmtrust.server.housekeeping import CHORES, Chore
from filmtrust.server.memory import memory_given_back
from notifications.delivery.sending import deliver_next_chat, deliver_next_mail

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
POLL_SECONDS = 0.5


class JobFailedError(Exception):
    """What is stored for a failed job. The log has the traceback."""


def work_until_signalled() -> None:
    stop = threading.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: stop.set())
    os.nice(5)  # Pages come first.
    for thread in start_threads(stop):
        thread.join()


def start_threads(stop: threading.Event) -> list[threading.Thread]:
    """One each for the queues, the chores, chats and mail, so that none can hold up another."""
    steps: list[Callable[[], bool]] = [partial(run_next_job, queue) for queue in QUEUES]
    steps.append(partial(_run_due_chore, dict.fromkeys(CHORES, 0.0)))
    steps.append(deliver_next_chat)
    if settings.SENDS_MAIL:
        steps.append(deliver_next_mail)
    threads = [threading.Thread(target=_repeat, args=[step, stop], daemon=True) for step in steps]
    for thread in threads:
        thread.start()
    return threads


def _repeat(step: Callable[[], bool], stop: threading.Event) -> None:
    while not stop.is_set():
        try:
            drop_dead_connection()
            with memory_given_back():
                was_busy = step()
        except (Error, OSError) as error:
            logger.error("The worker is waiting for the database: %s", summary(error))
            connection.close()
            stop.wait(3)
        except Exception:  # The thread must outlive it, or its queue would silently stop.
            logger.exception("The background worker failed")
            stop.wait(3)
        else:
            stop.wait(0 if was_busy else POLL_SECONDS)
    connection.close()


def _run_due_chore(due: dict[Chore, float]) -> bool:
    chore = min(due, key=due.__getitem__)
    if due[chore] > time.monotonic():
        return False
    run_chore(chore)
    due[chore] = time.monotonic() + CHORES[chore]
    return True


def run_next_job(queue: str) -> bool:
    """False when no job is waiting."""
    unfinished = DBTaskResult.objects.ready() | DBTaskResult.objects.running()
    unfinished = unfinished.filter(queue_name=queue)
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
