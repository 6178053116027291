"""The geometry of a chart like the paper's Figure 3."""

from typing import Any, NamedTuple

from recommend.engine.evaluation.figures import Report

LEFT, BOTTOM = 44, 290
X_PER_STAR, Y_PER_STAR = 108, 78
TICKS = [step / 2 for step in range(8)]
LINES = {
    "average": "∂a, the average",
    "recommended": "∂r, the recommended rating",
    "strongest": "∂r, most trusted raters only",
    "pearson": "∂cf, Pearson neighbours",
    "forecast": "The forecast",
}


class Line(NamedTuple):
    method: str
    label: str
    points: str


def chart(report: Report) -> dict[str, Any] | None:
    steps = report["leave_one_out"]["steps"]
    if len(steps) < 2:
        return None

    def points(method: str) -> str:
        return " ".join(f"{_x(s['minimum'])},{_y(s['misses'][method])}" for s in steps)

    return {
        "lines": [Line(method, label, points(method)) for method, label in LINES.items()],
        "ticks": [(f"{stars:g}", _x(stars), _y(stars)) for stars in TICKS],
    }


def _x(stars: float) -> int:
    return round(LEFT + stars * X_PER_STAR)


def _y(stars: float) -> int:
    return round(BOTTOM - stars * Y_PER_STAR)
