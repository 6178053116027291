"""Learning from who chose to rate what: what is watched together, and features for the priors."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Compact, Floats, Ids, highest
from recommend.engine.forecast.scale import LIKED
from recommend.engine.forecast.watching import INTEREST, RIDGE, Watching, describe_choices

MOST_FILMS = 8_000
WATCHING_PATTERNS = 128
CHOICE_PATTERNS = 16
SPARE_PATTERNS = 4
POWER_STEPS = 3
# Without these, the busiest people and the films that everyone rates would use up the patterns.
PERSON_DAMPING = 0.25
FILM_DAMPING = 0.15


class Choices(NamedTuple):
    watching: Watching
    member_features: Floats
    film_features: Floats


def study_choices(films: Ids, matrix: csr_array, rng: np.random.Generator) -> Choices:
    """`matrix` holds half stars: a row for each member, and a column for each film and a spare."""
    rated = _with_values(matrix, np.ones(matrix.nnz))
    member_counts, film_counts = rated.sum(axis=1), rated.sum(axis=0)
    kept = np.append(np.sort(highest(film_counts[:-1], MOST_FILMS)), len(films))

    damping = np.maximum(film_counts[kept], 1) ** -0.25
    balanced = csr_array(rated[:, kept] * member_counts[:, None] ** -0.5 * damping)
    item_embeddings = damping[:, None] * _randomised_svd(balanced, CHOICE_PATTERNS, rng)[0]
    members = describe_choices(member_counts, rated[:, kept] @ item_embeddings)
    members_scaled = members @ standardiser(members)

    fame = np.log1p(film_counts)
    audience = rated.T @ members_scaled[:, 1:] / np.sqrt(film_counts + 1)[:, None]
    watching = Watching(
        films[kept[:-1]],
        len(members),
        *_learn_watching(matrix[:, kept], member_counts, film_counts[kept], rng),
        item_embeddings.astype(np.float32),
    )
    return Choices(
        watching, members, np.column_stack([np.ones(len(fame)), fame, fame**2, audience])
    )


def standardiser(features: Floats) -> Floats:
    """The matrix that gives mean 0 and variance 1 to every column but the first, which is all 1."""
    spread = features.std(axis=0)
    scale = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-6)
    matrix = np.diag(scale)
    matrix[0] = -features.mean(axis=0) * scale
    matrix[0, 0] = 1
    return matrix


def _learn_watching(
    matrix: csr_array, member_counts: Floats, film_counts: Floats, rng: np.random.Generator
) -> tuple[Compact, Compact, Compact, Compact, Compact]:
    interest = _with_values(matrix, np.maximum(INTEREST, 0)[matrix.data])
    likes = _with_values(matrix, np.where(matrix.data >= LIKED, 1.0, 0.0)).sum(axis=0)
    totals = interest.sum(axis=0)
    # Both scales are relative, so that the ridge means the same in a crowd of any size.
    damping = (film_counts / len(member_counts) * 10 + 0.1) ** -FILM_DAMPING
    balanced = interest * (member_counts[:, None] / 100) ** -PERSON_DAMPING * damping
    patterns, strengths = _randomised_svd(
        csr_array(balanced, dtype=np.float32), WATCHING_PATTERNS, rng
    )
    # EASE keeps a film from predicting itself, which comes to this division.
    own_pull = patterns**2 @ (strengths / (strengths + RIDGE + len(member_counts) / 2))
    liked_share = (likes + 4) / (totals + 5)
    gain = liked_share / damping / (1 - own_pull)
    shares = liked_share * totals / max(liked_share @ totals, 1e-9)
    parts = (shares, patterns, strengths, damping, gain)
    return tuple(part.astype(np.float32) for part in parts)  # type: ignore[return-value]


def _with_values(matrix: csr_array, values: Floats) -> csr_array:
    return csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def _randomised_svd(
    matrix: csr_array, rank: int, rng: np.random.Generator
) -> tuple[Floats, Floats]:
    """The leading right singular vectors, and their squared singular values.

    Unlike `svds`, this takes any shape in a fixed time.
    """
    width = min(rank + SPARE_PATTERNS, *matrix.shape)
    basis = rng.standard_normal((matrix.shape[1], width)).astype(matrix.dtype)
    for _ in range(POWER_STEPS):
        basis = np.linalg.qr(matrix.T @ (matrix @ basis)).Q
    projected = matrix @ basis
    strengths, directions = np.linalg.eigh((projected.T @ projected).astype(np.float64))
    leading = np.flatnonzero(strengths > 1e-5 * strengths[-1])[::-1][:rank]
    return basis @ directions[:, leading], strengths[leading]
