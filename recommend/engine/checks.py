"""The engine's documented calls refuse bad input by name, before a kernel can misread it."""

from collections.abc import Sized

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Edges, Grades, Ids, Ratings

MAX_ID = 2**63 - 1


def whole_numbers(name: str, values: ArrayLike, low: int = 0, high: int = MAX_ID) -> Ids:
    """A column as the engine holds it. The error never quotes a value, which may be private."""
    refusal = ValueError(f"{name} must be one column of whole numbers from {low} to {high:,}.")
    try:
        column = np.asarray(values)
    except ValueError:
        raise refusal from None
    if column.ndim != 1:
        raise refusal
    if len(column) and (column.dtype.kind not in "iu" or column.min() < low or column.max() > high):
        raise refusal
    return column.astype(np.int64, copy=False)


def whole_number(name: str, value: object) -> int:
    if (
        isinstance(value, bool)
        or not isinstance(value, int | np.integer)
        or not 0 <= value <= MAX_ID
    ):
        raise ValueError(f"{name} must be a whole number from 0 to {MAX_ID:,}.")
    return int(value)


def grades(name: str, values: ArrayLike, low: int, high: int) -> Grades:
    return whole_numbers(name, values, low, high).astype(np.uint8)


def require_equal_lengths(**columns: Sized) -> None:
    if len({len(column) for column in columns.values()}) > 1:
        raise ValueError(f"These must be equally long: {', '.join(columns)}.")


def require_each_pair_once(name: str, is_repeated: object) -> None:
    if is_repeated:
        raise ValueError(f"{name} must hold each pair at most once.")


def checked_edges(edges: Edges, *, least_trust: int = 1) -> Edges:
    members = whole_numbers("members", edges.members)
    friends = whole_numbers("friends", edges.friends)
    trust = grades("trust", edges.trust, least_trust, 10)
    require_equal_lengths(members=members, friends=friends, trust=trust)
    if (members == friends).any():
        raise ValueError("friends must not list a member as their own friend.")
    return Edges(members, friends, trust)


def checked_ratings(ratings: Ratings) -> Ratings:
    members, films = (
        whole_numbers("members", ratings.members),
        whole_numbers("films", ratings.films),
    )
    half_stars = grades("half_stars", ratings.half_stars, 1, 8)
    require_equal_lengths(members=members, films=films, half_stars=half_stars)
    return Ratings(members, films, half_stars)
