"""Fitting the forecast's shared model again when the site has changed."""

import secrets
from collections.abc import Iterator
from datetime import timedelta
from typing import Any

import numpy as np
from django.db import transaction
from django.db.models import BigIntegerField, ExpressionWrapper, F, FloatField, Max, QuerySet, Sum
from django.db.models.functions import Round
from django.db.models.lookups import Exact
from django.utils import timezone
from django_tasks import task

from common.batching import batched
from common.prepared import id_list
from common.queues import SLOW
from movies.models import Film, Rating
from recommend.columns import columns
from recommend.engine.arrays import Edges, Grades, Ids, Ratings, sampling_stride
from recommend.engine.dataset import Dataset
from recommend.engine.forecast.model import VERSION, Layer, Model
from recommend.engine.forecast.storage import to_bytes
from recommend.film_facts import site_films
from recommend.models import StoredModel, StoredReference
from recommend.network import current_network
from recommend.stored_model import stored_model, stored_reference
from social.changes import live_edges
from social.models import NetworkVersion

# Between fits the worker rests this many times as long as the last one took, or the minimum.
REST_FACTOR = 10
SHORTEST_REST = timedelta(seconds=20)
# A fit that was asked for and has not come by then is asked for again.
PATIENCE = timedelta(minutes=10)
MEMBERS_AT_ONCE = 20_000


def site_tables(stride: int = 1) -> tuple[Ratings, Edges]:
    """The shared ratings and the network: nothing marked only me, and nobody suspended.

    Only members whose ids are multiples of `stride` are read.
    """
    ratings = Rating.objects.shared().values_list("member", "film", "half_stars")
    edges = live_edges()
    if stride > 1:
        ratings = ratings.filter(_is_multiple("member", stride))
        edges = edges.filter(_is_multiple("member", stride), _is_multiple("friend", stride))
    return Ratings(*_columns(ratings)), Edges(*_columns(edges))


def site_dataset() -> Dataset:
    """With every film that may be offered to anyone."""
    dataset = Dataset.of(*site_tables(), [])
    films = np.fromiter(Film.objects.public().values_list("pk", flat=True), np.int64)
    return dataset._replace(films=np.union1d(dataset.films, films))


def site_knowledge(reference: Layer | None = None) -> Model:
    """What is known of the site's films without its ratings. `reference` replaces its own."""
    facts, imdb_numbers = site_films()
    return Model(facts, (reference or stored_reference()).renumbered(facts.films, imdb_numbers))


def refit() -> None:
    started, fingerprint = timezone.now(), _fingerprint()
    data = to_bytes(_fitted(site_knowledge()))
    now = timezone.now()
    StoredModel(
        pk=1,
        data=data,
        stamp=1 + secrets.randbits(62),
        fingerprint=fingerprint,
        rests_until=now + max(SHORTEST_REST, (now - started) * REST_FACTOR),
    ).save()


def _fitted(before: Model) -> Model:
    # Pages need not load the sampler or SciPy.
    from recommend.engine.forecast.fitting import fit
    from recommend.engine.forecast.refinement import refined
    from recommend.engine.forecast.shill_detection import vouched_members

    stride = sampling_stride(_rated_films().aggregate(all=Sum("rating_count", default=0))["all"])
    model = fit(*site_tables(stride), before.facts, before.reference)
    if stride == 1:
        return model
    films = np.fromiter(_rated_films().order_by("pk").values_list("pk", flat=True), np.int64)
    vouched = vouched_members(current_network())
    return refined(model, films, _ratings_of(vouched[vouched % stride > 0]))


def _ratings_of(members: Ids) -> Iterator[Ratings]:
    for batch in batched(members.tolist(), MEMBERS_AT_ONCE):
        ratings = Rating.objects.shared().filter(member__in=id_list(batch))
        yield Ratings(*_columns(ratings.values_list("member", "film", "half_stars")))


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
    tallies = _rated_films().aggregate(
        votes=Sum(weight * F("rating_count")),
        stars=Sum(weight * half_stars, output_field=FloatField()),
    )
    newest = Rating.objects.aggregate(newest=Max("pk"))
    films = Film.objects.aggregate(revision=Max("revision"))
    reference = StoredReference.objects.values_list("learned_at", flat=True).first()
    return f"{VERSION} {tallies} {newest} {NetworkVersion.objects.first()} {films} {reference}"


def _rated_films() -> QuerySet[Film]:
    return Film.objects.filter(rating_count__gt=0)


def _is_multiple(field: str, stride: int) -> Exact[int]:
    return Exact(ExpressionWrapper(F(field) % stride, BigIntegerField()), 0)


def _columns(rows: QuerySet[Any, tuple[int, int, int]]) -> tuple[Ids, Ids, Grades]:
    members, others, grades = columns(rows.iterator(20_000), 3)
    return members, others, grades.astype(np.uint8)
