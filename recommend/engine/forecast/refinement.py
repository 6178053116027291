"""What the people outside a fit's sample add to each film: one step of expectation-maximisation.

A sample settles the well-known films and what the factors mean, but holds few ratings of the rest.
"""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from recommend.engine.arrays import Floats, Ids, Mask, Ratings, positions
from recommend.engine.forecast.model import Layer, Model
from recommend.engine.forecast.priors import FILM_SPREAD, SIZE

RATINGS_AT_ONCE = 1_000_000


def refined(model: Model, films: Ids, batches: Iterable[Ratings]) -> Model:
    """`films` are all the rated ones, ascending. A person's ratings all come in one batch."""
    layer, known = model.site, model.about(films)
    vectors = np.column_stack([known.baseline, known.factors[:, 1 - SIZE :]])
    raters = layer.raters[positions(layer.films, films)]
    spreads = np.r_[1, layer.leanings_covariance.diagonal()[1:]]
    # The fit keeps one doubt for each film. It is shared out as the prior's is.
    sureness = FILM_SPREAD.diagonal() @ spreads / known.doubt
    precisions = np.linalg.inv(FILM_SPREAD) * sureness[:, None, None]
    pulls = np.zeros_like(vectors)
    for batch in batches:
        columns = positions(films, batch.films)
        members, _, given = batch.take(is_known := columns < len(films))
        if len(members):
            rows, columns = np.unique(members, return_inverse=True)[1], columns[is_known]
            precision, pull = _evidence(layer, vectors, known.doubt, Ratings(rows, columns, given))
            precisions += precision
            pulls += pull
            raters += np.bincount(columns, minlength=len(films))

    covariances, rated = np.linalg.inv(precisions), raters > 0
    vectors += np.einsum("ijk,ik->ij", covariances, pulls)
    doubt = np.einsum("ijj,j->i", covariances, spreads)
    site = layer._replace(
        films=films[rated],
        raters=np.append(raters[rated], 0).astype(np.int32),
        vectors=np.vstack([vectors[rated], layer.vectors[-1]]).astype(np.float32),
        doubt=np.append(doubt[rated], layer.doubt[-1]).astype(np.float32),
    )
    return replace(model, site=site)


def in_batches(ratings: Ratings, wanted: Mask) -> Iterator[Ratings]:
    """The wanted rows of a table that is already in memory."""
    count = 1 + len(ratings.members) // RATINGS_AT_ONCE
    numbers = (ratings.members % count).astype(np.uint16)
    return (ratings.take(wanted & (numbers == number)) for number in range(count))


def _evidence(
    layer: Layer, vectors: Floats, doubt: Floats, ratings: Ratings
) -> tuple[Floats, Floats]:
    """The normal equations of each film's correction. People and films are numbered densely."""
    rows, columns, given = ratings

    def table(values: Floats) -> csr_array:
        return csr_array((values, (rows, columns)), (int(rows.max()) + 1, len(vectors)))

    # Each person's vector, given the films'.
    of_films, surprises = _loadings(vectors), given - vectors[columns, 0]
    weights = 1 / (layer.noise + doubt[columns])
    precisions = _sums(table(weights), _outer(of_films)) + np.linalg.inv(layer.leanings_covariance)
    covariances = np.linalg.inv(precisions)
    people = np.einsum("ijk,ik->ij", covariances, table(weights * surprises) @ of_films)

    # Each film's, given the people's. Their covariances keep it from fitting their errors.
    of_people, rated = _loadings(people), csr_array(table(np.ones(len(rows))).T)
    errors = surprises - np.einsum("ij,ij->i", people[rows], of_films[columns])
    precision, pull = _sums(rated, _outer(of_people)), table(errors).T @ of_people
    unsure = _sums(rated, covariances)[:, 1:]
    precision[:, 1:, 1:] += unsure[:, :, 1:]
    pull[:, 1:] -= np.einsum("ijk,ik->ij", unsure, of_films)
    return precision / layer.noise, pull / layer.noise


def _loadings(vectors: Floats) -> Floats:
    """A 1 in place of the bias, for the other side's."""
    return np.column_stack([np.ones(len(vectors)), vectors[:, 1:]])


def _outer(loadings: Floats) -> Floats:
    return loadings[:, :, None] * loadings[:, None, :]


def _sums(weights: csr_array, matrices: Floats) -> Floats:
    sums: Floats = weights @ matrices.reshape(-1, SIZE * SIZE)
    return sums.reshape(-1, SIZE, SIZE)
