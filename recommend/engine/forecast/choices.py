"""Who chose to rate what, as features from which members' and films' priors are learned."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Floats
from recommend.engine.forecast.model import describe_choices

PATTERNS = 16
SPARE_PATTERNS = 4
POWER_STEPS = 4


class Choices(NamedTuple):
    item_embeddings: Floats
    member_features: Floats
    film_features: Floats


def study_choices(rated: csr_array, rng: np.random.Generator) -> Choices:
    """`rated` has a 1 for each member (row) and film (column) with a rating."""
    member_counts, film_counts = rated.sum(axis=1), rated.sum(axis=0)
    # Without damping, the few films that everyone rates would use up all the patterns.
    damping = np.maximum(film_counts, 1) ** -0.25
    balanced = csr_array(rated * member_counts[:, None] ** -0.5 * damping)
    item_embeddings = damping[:, None] * _randomised_svd(balanced, rng)
    members = describe_choices(member_counts, rated @ item_embeddings)

    audience = rated.T @ (members @ standardiser(members))[:, 1:]
    fame = np.log1p(film_counts)
    films = np.column_stack(
        [np.ones(len(fame)), fame, fame**2, audience / np.sqrt(film_counts + 1)[:, None]]
    )
    return Choices(item_embeddings, members, films)


def standardiser(features: Floats) -> Floats:
    """The matrix that gives mean 0 and variance 1 to every column but the first, which is all 1."""
    spread = features.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    matrix = np.diag(scale)
    matrix[0] = -features.mean(axis=0) * scale
    matrix[0, 0] = 1
    return matrix


def _randomised_svd(matrix: csr_array, rng: np.random.Generator) -> Floats:
    """The leading right singular vectors. Unlike `svds`, this takes any shape in a fixed time."""
    basis: Floats = rng.standard_normal((matrix.shape[1], PATTERNS + SPARE_PATTERNS))
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q.astype(np.float64)
    _, strengths, directions = np.linalg.svd(matrix @ basis, full_matrices=False)
    leading: Floats = basis @ directions[strengths > 1e-6][:PATTERNS].T
    return leading
