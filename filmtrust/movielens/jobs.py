"""Starts, runs and stops the load. The file is kept only until it has been learned from."""

import time
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django_tasks import TaskContext, task

from accounts.models import Member
from common.jobs import is_unfinished
from common.limits import DOWNLOADS
from common.queues import LONG
from filmtrust.moderation.duplicates import merge_sure_duplicates
from filmtrust.movielens.models import MovieLensLoad
from movies.catalogue.jobs import queue_catalogue_jobs
from movies.catalogue.sources.grouplens import GroupLens
from movies.catalogue.sources.movielens import movielens_folder
from movies.catalogue.sources.service import Fault, ServiceError
from recommend.reference import load_movielens

MOST_TRIES = 5
FILE_NAME = "ml-32m.zip"

Step, Failure = MovieLensLoad.Step, MovieLensLoad.Failure


class _StoppedError(Exception):
    pass


@transaction.atomic
def start_movielens_load(administrator: Member) -> None:
    """Does nothing if a load is under way."""
    load, _created = MovieLensLoad.objects.select_for_update().get_or_create(pk=1)
    if not is_under_way(load):
        DOWNLOADS.enforce(administrator)
        GroupLens.forget_trouble()
        MovieLensLoad(pk=1, task_id=load_task.enqueue().id).save()


@transaction.atomic
def stop_movielens_load() -> None:
    """The job notices that its row has gone when it next reports its progress."""
    load = MovieLensLoad.objects.select_for_update().first()
    if load and is_under_way(load) and not load.can_stop:
        raise ValidationError(
            _("It is too late to stop: the load is nearly done."), code="too_late"
        )
    MovieLensLoad.objects.all().delete()


def is_under_way(load: MovieLensLoad) -> bool:
    """A load that is not, and yet still has its row, has failed."""
    return is_unfinished(load_task, load.task_id)


def fault_in_words(load: MovieLensLoad) -> str:
    """Why the download failed, in the reader's language. Empty after any other failure."""
    if load.failure != Failure.DOWNLOAD or not load.fault:
        return ""
    return str(ServiceError(GroupLens.name, Fault(load.fault), load.status, wait=0))


@task(queue_name=LONG, takes_context=True)
def load_task(context: TaskContext) -> None:
    load = MovieLensLoad.objects.filter(task_id=context.task_result.id)
    try:
        with TemporaryDirectory(dir=settings.DATA_DIR, prefix="scratch-") as folder:
            _fetch_and_learn(Path(folder, FILE_NAME), _reporter(load))
    except _StoppedError:
        pass
    except ServiceError as error:
        _fail_or_retry(load, error)
    except ValidationError as error:
        detail = " ".join(error.messages).replace(f"{folder}/", "")
        load.update(task_id="", failure=Failure.FILE, detail=detail)
    except OSError as error:
        load.update(task_id="", failure=Failure.DISK, detail=error.strerror or "")
    else:
        merge_sure_duplicates()
        queue_catalogue_jobs()
        load.delete()


def _fetch_and_learn(path: Path, progress: Callable[[str, float], None]) -> None:
    if trouble := GroupLens.trouble():
        raise trouble
    progress(Step.DOWNLOADING, 0)
    with GroupLens() as source, path.open("wb") as file:
        source.download(file, partial(progress, Step.DOWNLOADING))
    # Without these the films would be added, and nothing learned.
    for name in ("ratings.csv", "links.csv"):
        with movielens_folder(path, name):
            progress(Step.READING, 0)
    load_movielens(path, progress)


def _reporter(load: QuerySet[MovieLensLoad]) -> Callable[[str, float], None]:
    """Writes at each new step, and otherwise once a second."""
    last_step, last_time = "", 0.0

    def progress(step: str, done: float) -> None:
        nonlocal last_step, last_time
        if step != last_step or time.monotonic() > last_time + 1:
            last_step, last_time = step, time.monotonic()
            if not load.update(step=step, percent=int(100 * done), failure="", retry_at=None):
                raise _StoppedError

    return progress


@transaction.atomic
def _fail_or_retry(loads: QuerySet[MovieLensLoad], error: ServiceError) -> None:
    if (load := loads.select_for_update().first()) is None:
        return
    load.failures += 1
    load.step, load.percent, load.task_id, load.retry_at = Step.WAITING, 0, "", None
    load.failure, load.fault, load.status = Failure.DOWNLOAD, error.fault, error.status
    if error.may_pass and load.failures < MOST_TRIES:
        load.retry_at = timezone.now() + timedelta(seconds=error.wait + 1)
        load.task_id = load_task.using(run_after=load.retry_at).enqueue().id
    load.save()
