"""Evaluating the site's own data in the background."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy
from django_tasks import task

from common.jobs import is_unfinished
from common.queues import SLOW
from recommend.engine.evaluation.figures import Report
from recommend.models import Evaluation
from recommend.refitting import site_dataset, site_knowledge

# A row of the report that rests on fewer ratings could give away one member's predictions.
SMALLEST_GROUP = 10
STEPS = {
    "waiting": gettext_lazy("Waiting for the background worker"),
    "reading": gettext_lazy("Reading the ratings"),
    "testing": gettext_lazy("Fitting and testing"),
}


@transaction.atomic
def start_evaluation() -> None:
    """Does nothing if one is under way."""
    evaluation, _ = Evaluation.objects.select_for_update().get_or_create(pk=1)
    if not is_under_way(evaluation):
        evaluation.step, evaluation.percent = "waiting", 0
        evaluation.task_id = evaluation_task.enqueue().id
        evaluation.save()


def is_under_way(evaluation: Evaluation) -> bool:
    """A run that is not, and yet still has its task, has failed."""
    return is_unfinished(evaluation_task, evaluation.task_id)


@task(queue_name=SLOW)
def evaluation_task() -> None:
    from recommend.engine.evaluation.report import evaluate  # Pages need not load the sampler.

    def progress(step: str, done: float) -> None:
        Evaluation.objects.update(step=step, percent=round(100 * done))

    progress("reading", 0)
    report = evaluate(
        site_dataset(), lambda step, done: progress("testing", done), site_knowledge()
    )
    report["leave_one_out"]["steps"] = _large_steps(report["leave_one_out"]["steps"])
    Evaluation.objects.update(report=report, finished_at=timezone.now(), task_id="")


def _large_steps(steps: list[Report]) -> list[Report]:
    """Each step's ratings include the next one's, so their difference has to be large as well."""
    kept: list[Report] = []
    for step in steps:
        apart = kept[-1]["count"] - step["count"] if kept else step["count"]
        if min(step["count"], apart) >= SMALLEST_GROUP:
            kept.append(step)
    return kept
