"""The forecast's shared model, read from the database once for each fit and each process."""

import logging
from functools import lru_cache

from recommend.engine.forecast.model import Model
from recommend.engine.forecast.priors import blank_model
from recommend.models import StoredModel

logger = logging.getLogger(__name__)


def current_model() -> Model:
    return model_for(StoredModel.objects.values_list("stamp", flat=True).first() or 0)


def model_for(stamp: int) -> Model:
    """With no usable model, forecasts come from the blank one until the next fit."""
    return stored_model(stamp) or blank_model()


@lru_cache(maxsize=1)
def stored_model(stamp: int) -> Model | None:
    data = StoredModel.objects.values_list("data", flat=True).first() if stamp else None
    if data is None:
        return None
    try:
        return Model.from_bytes(bytes(data))
    except Exception:  # Damage can surface as nearly any error, and no page should fail for it.
        logger.warning("The forecast model is damaged. The worker will fit a new one.")
        return None
