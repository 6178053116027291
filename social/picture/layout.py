"""Places the points of a small graph. Nothing is random: one graph always gives one picture."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

WIDTH, HEIGHT = 1000, 700

Link = tuple[int, int]
Points = NDArray[np.complex128]  # x + iy, which makes distances and directions one step each.

_MARGIN_X, _MARGIN_Y = 60, 36
_ROUNDS = 60
_SPREADING_ROUNDS = 25
_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))


@lru_cache(maxsize=64)
def place(count: int, links: tuple[Link, ...]) -> tuple[tuple[int, int], ...]:
    """Two points lie about as far apart as the number of links between them (least stress)."""
    if count == 1:
        return ((WIDTH // 2, HEIGHT // 2),)
    hops = _hops(count, links)
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    weights /= weights.sum(axis=1, keepdims=True)
    order = np.arange(count)
    points = np.sqrt(order / count) * np.exp(1j * _GOLDEN_ANGLE * order)
    for _ in range(_ROUNDS):
        _, directions = _offsets(points)
        points = (points + (weights * (points + hops * directions)).sum(axis=1)) / 2
    return tuple((round(point.real), round(point.imag)) for point in _spread(points).tolist())


def _hops(count: int, links: tuple[Link, ...]) -> NDArray[np.float64]:
    hops = np.full((count, count), np.inf)
    for one, other in links:
        hops[one, other] = hops[other, one] = 1
    np.fill_diagonal(hops, 0)
    for via in range(count):
        np.minimum(hops, hops[:, via, None] + hops[via], out=hops)
    # Separate groups sit close by, or one stray pair would squeeze everyone else into a corner.
    hops[np.isinf(hops)] = hops[np.isfinite(hops)].mean() + 1.5
    return hops


def _offsets(points: Points) -> tuple[NDArray[np.float64], Points]:
    """The distance and the direction to each point from each other."""
    offsets = points[:, None] - points
    distances = np.abs(offsets)
    return distances, offsets * (1 / np.maximum(distances, 1e-9))


def _spread(points: Points) -> Points:
    """Fills the frame, and pushes crowded points apart to leave room for their names."""
    # Turning by half the angle of the sum of squares lays the longest axis across the page.
    points = points - points.mean()
    points = points * np.exp(-0.5j * np.angle((points**2).sum()))
    room = 0.75 * np.sqrt(WIDTH * HEIGHT / max(len(points), 30))
    for _ in range(_SPREADING_ROUNDS):
        points = _fitted(points)
        distances, directions = _offsets(points)
        points = points + (np.maximum(room - distances, 0) * directions).sum(axis=1) / 3
    return _fitted(points)


def _fitted(points: Points) -> Points:
    def stretched(values: NDArray[np.float64], size: int, margin: int) -> NDArray[np.float64]:
        # A few points are not stretched across the whole frame, nor a straight line at all.
        span = min(size - 2 * margin, 0.12 * size * len(values))
        middle = (values.max() + values.min()) / 2
        scale = span / max(np.ptp(values), 0.4 * np.ptp(points.real), 1e-9)
        return np.asarray(size / 2 + (values - middle) * scale)

    return stretched(points.real, WIDTH, _MARGIN_X) + 1j * stretched(points.imag, HEIGHT, _MARGIN_Y)
