"""The catalogue's background jobs. Each run takes one short step and queues the next."""

from datetime import timedelta

from django.utils import timezone
from django_tasks import TaskResultStatus, task
from django_tasks.base import Task
from django_tasks_db.models import DBTaskResult

from common.queues import SLOW
from movies.catalogue import enrichment
from movies.catalogue.source_settings import tmdb_token
from movies.catalogue.tmdb_terms import remove_old_tmdb_data
from movies.catalogue.wikidata_load import step_wikidata_load
from movies.models import Catalogue, WikidataLoad

# A member who is waiting for an import goes first.
_PRIORITY = -10


@task(queue_name=SLOW, priority=_PRIORITY)
def load_from_wikidata() -> None:
    _queue(load_from_wikidata, step_wikidata_load())


@task(queue_name=SLOW, priority=_PRIORITY)
def enrich_films() -> None:
    _queue(enrich_films, enrichment.enrich_some_films())


@task(queue_name=SLOW)
def forget_tmdb() -> None:
    remove_old_tmdb_data()


def queue_catalogue_jobs() -> None:
    """Call after adding films, so that they are filled in now and not at the next housekeeping."""
    if tmdb_token() or Catalogue.current().uses_wikidata:
        _queue(enrich_films, 0)
    if WikidataLoad.objects.filter(state=WikidataLoad.State.RUNNING).exists():
        _queue(load_from_wikidata, 0)


def tend_catalogue() -> None:
    remove_old_tmdb_data()
    queue_catalogue_jobs()


def _queue(job: Task[[], None], wait: float | None) -> None:
    waiting = DBTaskResult.objects.filter(task_path=job.module_path, status=TaskResultStatus.READY)
    if wait is None:
        return
    run_after = timezone.now() + timedelta(seconds=wait)
    if waiting.exists():
        # It may be sitting out a failure that a new key has just mended.
        waiting.filter(run_after__gt=run_after).update(run_after=run_after)
    else:
        job.using(run_after=run_after).enqueue()
