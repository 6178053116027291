"""The forecast's shared model, read from the database once for each fit and each process."""

import logging
from functools import lru_cache

from django.db.models import QuerySet

from common.prepared import prepared
from recommend.engine.forecast.model import BLANK_MODEL, NO_LAYER, Layer, Model
from recommend.engine.forecast.storage import Stored, from_bytes
from recommend.models import StoredModel, StoredReference

logger = logging.getLogger(__name__)


def current_model() -> Model:
    return model_for(sum(_stamp()))


@prepared
def _stamp() -> QuerySet[StoredModel, int]:
    return StoredModel.objects.values_list("stamp", flat=True)


def model_for(stamp: int) -> Model:
    """With no usable model, forecasts come from the blank one until the next fit."""
    return stored_model(stamp) or BLANK_MODEL


@lru_cache(maxsize=1)
def stored_model(stamp: int) -> Model | None:
    data = StoredModel.objects.values_list("data", flat=True).first() if stamp else None
    return _opened(
        Model, data, "The forecast model is old or damaged. The worker will fit another."
    )


def stored_reference() -> Layer:
    """By the numbers of IMDb ids. Only a fit reads it: the model has its own copy."""
    data = StoredReference.objects.values_list("data", flat=True).first()
    return _opened(Layer, data, "The reference is damaged. Load MovieLens again.") or NO_LAYER


def _opened(kind: type[Stored], data: bytes | memoryview | None, warning: str) -> Stored | None:
    try:
        return None if data is None else from_bytes(kind, bytes(data))
    except Exception:  # Damage can surface as nearly any error, and no page should fail for it.
        logger.warning(warning)
        return None
