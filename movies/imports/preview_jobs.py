"""A small file is previewed in the request. A job reads a larger one and stores what it finds.

`Import.preview` then holds the choices that it was read with and, once the job has ended, one of
"preview", "question" and "refusal".
"""

import json
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django_tasks import task

from common.queues import SLOW
from movies.imports import planning
from movies.imports.previews import Preview, make_preview
from movies.imports.reading import limits
from movies.imports.reading.history import OverLimitError, QuestionError, UnreadableError
from movies.imports.reasons import Reason
from movies.models import Import, ImportUpload


def current_preview(job: Import) -> Preview | None:
    """None while a job is reading the file. Raises what `read_upload` raises."""
    if job.preview is None:
        with suppress(OverLimitError):
            return make_preview(job, planning.read(job, within=limits.IN_A_REQUEST))
    stored = job.preview or {}
    if stored.get("choices") != job.choices:
        _queue(job)
        return None
    if "question" in stored:
        topic, reason, examples = stored["question"]
        raise QuestionError(topic, reason, dict(examples))
    if "refusal" in stored:
        raise UnreadableError(stored["refusal"])
    return Preview.from_json(json.loads(stored["preview"])) if "preview" in stored else None


@transaction.atomic
def _queue(job: Import) -> None:
    if _unstarted(job.pk).update(preview={"choices": job.choices}):
        prepare_preview.enqueue(job.pk)


@task(queue_name=SLOW)
def prepare_preview(job_id: int) -> None:
    job = _unstarted(job_id).first()
    if job is None or job.preview != {"choices": job.choices}:  # done already, or overtaken
        return
    result: dict[str, Any] = {"refusal": Reason.READING_FAILED}
    try:
        preview = make_preview(job, planning.read(job))
        # As text, because PostgreSQL would put an object's keys in another order.
        result = {"preview": json.dumps(asdict(preview), default=str)}
    except QuestionError as question:
        result = {"question": [question.topic, question.reason, [*question.examples.items()]]}
    except UnreadableError as error:
        result = {"refusal": error.reason}
    except ImportUpload.DoesNotExist:  # discarded meanwhile
        pass
    finally:
        _unstarted(job_id).update(preview={"choices": job.choices} | result)


def _unstarted(job_id: int) -> QuerySet[Import]:
    return Import.objects.filter(pk=job_id, state=Import.State.PREVIEW)
