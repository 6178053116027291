"""Following a background job."""

from contextlib import suppress
from typing import Any

from django_tasks.base import Task
from django_tasks.exceptions import TaskResultDoesNotExist


def is_unfinished(job: Task[Any, Any], task_id: str) -> bool:
    """Whether this run of the job is waiting or running."""
    with suppress(TaskResultDoesNotExist):
        return bool(task_id) and not job.get_result(task_id).is_finished
    return False
