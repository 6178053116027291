"""A report as tables of text, for the command line and the administrator's page alike."""

from collections.abc import Iterator
from typing import NamedTuple

from recommend.engine.evaluation.answer import answer
from recommend.engine.evaluation.figures import Report

MISSES = {
    "average": "∂a",
    "recommended": "∂r",
    "strongest": "∂r strongest",
    "pearson": "∂cf",
    "forecast": "forecast",
}
METHODS = {
    "average": "Film average",
    "own_median": "The member’s own median",
    "forecast_without_trust": "Forecast without trust",
    "forecast": "Forecast",
}
RANKERS = {"for_you": "For you", "highest_average": "Highest average", "most_rated": "Most rated"}
TOO_FEW = "Too few ratings have a recommended rating to compare. Members need to list friends."
NOTHING = "There are no such ratings to test on."


class Table(NamedTuple):
    title: str
    note: str
    head: list[str]
    rows: list[list[str]]


def tables(report: Report) -> list[Table]:
    folds, ranking = report["five_folds"], report["ranking"]
    steps = report["leave_one_out"]["steps"]
    return [
        _misses(report["leave_one_out"]),
        *([_significance(steps)] if steps else []),
        _accuracy("Five folds: all members", folds["all"]),
        _accuracy("Five folds: members with under 5 ratings", folds["cold_start"]),
        _ranking(
            "Ordering the films that a member did watch, by forecast", ranking["held_out_films"]
        ),
        _ranking("Finding liked films among all unseen ones", ranking["all_unseen_films"]),
    ]


def summary(report: Report) -> str:
    kinds = ("member", "film", "rating", "friendship")
    return ", ".join(_count(report["data"][f"{kind}s"], kind) for kind in kinds) + "."


def as_text(report: Report) -> Iterator[str]:
    yield summary(report)
    yield from answer(report)
    for table in tables(report):
        yield from ("", table.title, table.note)
        lines = [table.head, *table.rows] if table.rows else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for first, *rest in lines:
            yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _misses(part: Report) -> Table:
    note = (
        f"Members who list a friend gave {part['eligible']:,} ratings of films that someone else "
        f"also rated. Of the {part['tested']:,} tested, {part['with_recommended']:,} "
        f"({_show(part['coverage'], '.1%')}) have a recommended rating, and are compared here in "
        "stars missed: ∂a by the average, ∂r by the recommended rating (from all the nearest "
        "raters, or the most trusted only) and ∂cf by Pearson neighbours, who cover "
        f"{_show(part['pearson_coverage'], '.1%')}, with the average for the rest."
    )
    rows = [
        [
            f"{step['minimum']:.1f}",
            f"{step['count']:,}",
            *(_show(step["misses"][m]) for m in MISSES),
        ]
        for step in part["steps"]
    ]
    head = ["Minimum ∂a", "ratings", *MISSES.values()]
    return Table("Leaving out one rating", note if rows else TOO_FEW, head, rows)


def _significance(steps: list[Report]) -> Table:
    tests = sorted(steps[0]["p"], reverse=True)
    return Table(
        "Paired t-tests",
        "Two-tailed p-values for the differences above. They do not say which method is closer.",
        ["Minimum ∂a", *(" v ".join(MISSES[m] for m in test.split("_vs_")) for test in tests)],
        [[f"{step['minimum']:.1f}", *(_p(step["p"][test]) for test in tests)] for step in steps],
    )


def _accuracy(title: str, part: Report) -> Table:
    note = (
        f"{_count(part['count'], 'held-out rating')}. The 80% range holds "
        f"{_show(part['range_holds'], '.1%')} of them, and is "
        f"{_show(part['range_width'], '.2f')} stars wide on average."
    )
    rows = [
        [
            label,
            *(_show(part[method][figure]) for figure in ("mae", "rmse", "half_star_mae")),
            _p(part.get("p", {}).get(method)),
        ]
        for method, label in METHODS.items()
        if method in part  # A stored report may be older than a method.
    ]
    head = ["Method", "MAE", "RMSE", "MAE of the half star", "p against the forecast"]
    return Table(title, note, head, rows) if part["count"] else Table(title, NOTHING, head, [])


def _ranking(title: str, part: Report) -> Table:
    note = f"Mean nDCG of the top ten over {_count(part['count'], 'list')}. Higher is better."
    rows = [
        [label, _show(part["ndcg"][method]), _p(part["p"].get(method))]
        for method, label in RANKERS.items()
    ]
    head = ["Order", "nDCG", "p against For you"]
    return Table(title, note, head, rows) if part["count"] else Table(title, NOTHING, head, [])


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _show(value: float | None, style: str = ".3f") -> str:
    return "–" if value is None else format(value, style)


def _p(value: float | None) -> str:
    return "<0.001" if value is not None and value < 0.001 else _show(value)
