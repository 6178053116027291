"""How alike two films are: in kind, in who watches them, and in who made them."""

from functools import lru_cache

import numpy as np

from recommend.engine.arrays import Compact, Floats, Ids, highest, positions
from recommend.engine.forecast.facts import OF_ERAS, OF_GENRES, OF_TRAITS, Facts, same_group
from recommend.engine.forecast.model import Layer, Model
from recommend.engine.forecast.pool import pool_of
from recommend.engine.forecast.priors import DRAMA

PATTERNS = 48
RATERS_EVIDENCE = 15  # with this many raters, a film's audience says as much as its kind
ERA_WEIGHT = 0.6
DRAMA_WEIGHT = 0.5  # half of all films are dramas
SAME_SERIES, SAME_DIRECTOR = 0.4, 0.15
ALIKE = 0.5  # below this, two films are not called similar
FAME_WEIGHT = 0.03  # of two films that are as alike, the better known comes first


def likeness(model: Model, these: Ids, those: Ids) -> Compact:
    """A row for each of `these`: a cosine, with a bonus for a shared series or director."""
    first, second = model.facts.about(these), model.facts.about(those)
    return profiles(model, first) @ profiles(model, second).T + _bonuses(first, second)


def similar_films(model: Model, film: int, count: int) -> Ids:
    """The most alike first. There are none for a film of which nothing is known."""
    pool, facts = pool_of(model), model.facts.about(np.array([film]))
    alike = _pool_profiles(model) @ profiles(model, facts)[0] + _bonuses(facts, pool.facts)[0]
    kept = np.flatnonzero((alike >= ALIKE) & (pool.films != film))
    return pool.films[kept[highest(alike[kept] + FAME_WEIGHT * np.log(pool.shares[kept]), count)]]


@lru_cache(maxsize=1)
def _pool_profiles(model: Model) -> Compact:
    return profiles(model, pool_of(model).facts)


def profiles(model: Model, facts: Facts) -> Compact:
    """A vector for each film, at most 1 long, of its kind and its audiences."""
    features = facts.features()
    features[:, DRAMA] *= DRAMA_WEIGHT
    kinds = [_unit(features[:, OF_GENRES], shortest=1), features[:, OF_TRAITS]]
    kind = _unit(np.hstack([*kinds, ERA_WEIGHT * features[:, OF_ERAS]]))
    audiences = (_audiences(layer, facts.films) for layer in (model.reference, model.site))
    # A year alone, or a rater or two, makes a short vector, which is like nothing.
    whole = np.hstack([kind * np.where(facts.genres > 0, 1, 0.5)[:, None], *audiences])
    return _unit(whole, shortest=1).astype(np.float32)


def _audiences(layer: Layer, films: Ids) -> Floats:
    watching = layer.watching
    patterns = watching.patterns[positions(watching.films, films), :PATTERNS]
    raters = layer.raters[positions(layer.films, films)]
    weights = np.sqrt(2 * raters / (raters + RATERS_EVIDENCE)) * (raters > 1)
    audiences: Floats = _unit(patterns * watching.strengths[:PATTERNS] ** 0.25) * weights[:, None]
    return audiences


def _bonuses(first: Facts, second: Facts) -> Compact:
    series = SAME_SERIES * same_group(first.series, second.series)
    return (series + SAME_DIRECTOR * same_group(first.directors, second.directors)).astype(
        np.float32
    )


def _unit(rows: Floats | Compact, shortest: float = 1e-9) -> Floats:
    lengths = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    units: Floats = rows / np.maximum(lengths, shortest)[:, None]
    return units
