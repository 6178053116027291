"""Fitting the forecast's shared model again when the site has changed."""

import secrets
from datetime import timedelta
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import F, FloatField, Max, QuerySet, Sum
from django.db.models.functions import Round
from django.utils import timezone
from django_tasks import task

from common.queues import SLOW
from movies.models import Film, Rating
from recommend.columns import columns
from recommend.engine.arrays import Edges, Grades, Ids, Ratings
from recommend.engine.forecast.model import VERSION
from recommend.models import StoredModel
from recommend.stored_model import stored_model
from social.changes import live_edges
from social.models import NetworkVersion

# Between fits the worker rests this many times as long as the last one took, or the minimum.
REST_FACTOR = 10
SHORTEST_REST = timedelta(seconds=20)
# A fit that was asked for and has not come by then is asked for again.
PATIENCE = timedelta(minutes=10)


def site_tables() -> tuple[Ratings, Edges]:
    """The shared ratings and the network: nothing marked only me, and nobody suspended."""
    ratings = Rating.objects.shared().values_list("member", "film", "half_stars")
    edges = live_edges()
    return Ratings(*_columns(ratings)), Edges(*_columns(edges))


def refit() -> None:
    from recommend.engine.forecast.fitting import fit  # Pages need not load the sampler.

    started, fingerprint = timezone.now(), _fingerprint()
    data = fit(*site_tables()).to_bytes()
    now = timezone.now()
    StoredModel(
        pk=1,
        data=data,
        stamp=1 + secrets.randbits(62),
        fingerprint=fingerprint,
        rests_until=now + max(SHORTEST_REST, (now - started) * REST_FACTOR),
    ).save()


@task(queue_name=SLOW)
def refit_task() -> None:
    if _is_stale(_state()):
        refit()


def refit_if_stale() -> bool:
    """Queues a fit if one is due, and tells whether it did. Any machine may call it, and often."""
    state, now = _state(), timezone.now()
    if now < state.rests_until or not _is_stale(state):
        return False
    with transaction.atomic():
        due = StoredModel.objects.filter(rests_until=state.rests_until)
        claimed = bool(due.update(rests_until=now + PATIENCE))
        if claimed:
            refit_task.enqueue()
    return claimed


def _state() -> StoredModel:
    return StoredModel.objects.defer("data").get_or_create(pk=1)[0]


def _is_stale(state: StoredModel) -> bool:
    return state.fingerprint != _fingerprint() or stored_model(state.stamp) is None


def _fingerprint() -> str:
    """The films' tallies follow every change to a shared rating, and are far fewer to add up."""
    half_stars = Round(F("average") * F("rating_count") * 2)
    weight = F("pk") % 1_000_003 + 1  # Tells films apart, and cannot overflow.
    tallies = Film.objects.filter(rating_count__gt=0).aggregate(
        votes=Sum(weight * F("rating_count")),
        stars=Sum(weight * half_stars, output_field=FloatField()),
    )
    newest = Rating.objects.aggregate(newest=Max("pk"))
    return f"{VERSION} {tallies} {newest} {NetworkVersion.objects.first()}"


def _columns(rows: QuerySet[Any, tuple[int, int, int]]) -> tuple[Ids, Ids, Grades]:
    members, others, grades = columns(rows.iterator(20_000), 3)
    return members, others, grades.astype(np.uint8)
