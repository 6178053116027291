"""The geometry of a chart like the paper's Figure 3."""

import math
from typing import Any, NamedTuple

from django.utils.translation import gettext_lazy

from common.languages import number
from recommend.engine.evaluation.figures import Report

LEFT, BOTTOM = 44, 290
WIDTH, HEIGHT = 378, 273
LINES = {
    "average": gettext_lazy("∂a, the average"),
    "recommended": gettext_lazy("∂r, the recommended rating"),
    "strongest": gettext_lazy("∂r, most trusted raters only"),
    "pearson": gettext_lazy("∂cf, Pearson neighbours"),
    "forecast": gettext_lazy("The forecast"),
}


class Line(NamedTuple):
    method: str
    label: str
    points: str


def chart(report: Report) -> dict[str, Any] | None:
    steps = report["leave_one_out"]["steps"]
    if len(steps) < 2:
        return None
    across = _half_stars_up_to(steps[-1]["minimum"])
    up = _half_stars_up_to(max(max(step["misses"].values()) for step in steps))

    def x(stars: float) -> int:
        return round(LEFT + WIDTH * stars / across[-1])

    def y(stars: float) -> int:
        return round(BOTTOM - HEIGHT * stars / up[-1])

    def points(method: str) -> str:
        return " ".join(f"{x(step['minimum'])},{y(step['misses'][method])}" for step in steps)

    return {
        "lines": [Line(method, str(label), points(method)) for method, label in LINES.items()],
        "across": [(number(stars, -1), x(stars)) for stars in across],
        "up": [(number(stars, -1), y(stars)) for stars in up],
    }


def _half_stars_up_to(stars: float) -> list[float]:
    return [step / 2 for step in range(math.ceil(2 * stars) + 1)]
