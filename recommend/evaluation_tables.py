"""A report as tables of text, for the command line and the administrator's page alike."""

from collections.abc import Iterator
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext, pgettext_lazy
from django_stubs_ext import StrOrPromise

from common.languages import number
from recommend.engine.evaluation.figures import Report
from recommend.evaluation_answer import answer

MISSES: dict[str, StrOrPromise] = {
    "average": "∂a",
    "recommended": "∂r",
    "strongest": gettext_lazy("∂r strongest"),
    "pearson": "∂cf",
    "forecast": pgettext_lazy("a column’s heading", "forecast"),
}
METHODS = {
    "average": gettext_lazy("Film average"),
    "own_median": gettext_lazy("The member’s own median"),
    "forecast_without_trust": gettext_lazy("Forecast without trust"),
    "forecast": gettext_lazy("Forecast"),
}
RANKERS = {
    "for_you": gettext_lazy("For you"),
    "highest_average": gettext_lazy("Highest average"),
    "most_rated": gettext_lazy("Most rated"),
}
TOO_FEW = gettext_lazy(
    "Too few ratings have a recommended rating to compare. Members need to list friends."
)
NOTHING = gettext_lazy("There are no such ratings to test on.")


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
        _accuracy(_("Five folds: all members"), folds["all"]),
        _accuracy(_("Five folds: members with under 5 ratings"), folds["cold_start"]),
        _ranking(
            _("Ordering the films that a member did watch, by forecast"), ranking["held_out_films"]
        ),
        _ranking(_("Finding liked films among all unseen ones"), ranking["all_unseen_films"]),
    ]


def summary(report: Report) -> str:
    data = report["data"]
    counts = {
        "members": ngettext("%(count)s member", "%(count)s members", data["members"]),
        "films": ngettext("%(count)s film", "%(count)s films", data["films"]),
        "ratings": ngettext("%(count)s rating", "%(count)s ratings", data["ratings"]),
        "friendships": ngettext(
            "%(count)s friendship", "%(count)s friendships", data["friendships"]
        ),
    }
    return ", ".join(text % {"count": number(data[kind])} for kind, text in counts.items())


def as_text(report: Report) -> Iterator[str]:
    yield f"{summary(report)}."
    yield from answer(report)
    for table in tables(report):
        yield from ("", table.title, table.note)
        lines = [table.head, *table.rows] if table.rows else []
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        for first, *rest in lines:
            yield "  ".join([first.ljust(widths[0]), *map(str.rjust, rest, widths[1:])])


def _misses(part: Report) -> Table:
    note = _(
        "Members who list a friend gave %(eligible)s ratings of films that someone else also "
        "rated. Of the %(tested)s tested, %(compared)s (%(coverage)s) have a recommended rating, "
        "and are compared here in stars missed: ∂a by the average, ∂r by the recommended rating "
        "(from all the nearest raters, or the most trusted only) and ∂cf by Pearson neighbours, "
        "who cover %(pearson_coverage)s, with the average for the rest."
    ) % {
        "eligible": number(part["eligible"]),
        "tested": number(part["tested"]),
        "compared": number(part["with_recommended"]),
        "coverage": _percent(part["coverage"]),
        "pearson_coverage": _percent(part["pearson_coverage"]),
    }
    rows = [
        [
            _show(step["minimum"], 1),
            number(step["count"]),
            *(_show(step["misses"][m]) for m in MISSES),
        ]
        for step in part["steps"]
    ]
    head = [_("Minimum ∂a"), pgettext("a column’s heading", "ratings"), *map(str, MISSES.values())]
    return Table(_("Leaving out one rating"), note if rows else str(TOO_FEW), head, rows)


def _significance(steps: list[Report]) -> Table:
    tests = sorted(steps[0]["p"], reverse=True)
    return Table(
        _("Paired t-tests"),
        _("Two-tailed p-values for the differences above. They do not say which method is closer."),
        [_("Minimum ∂a"), *(_versus(test) for test in tests)],
        [[_show(step["minimum"], 1), *(_p(step["p"][test]) for test in tests)] for step in steps],
    )


def _accuracy(title: str, part: Report) -> Table:
    note = ngettext(
        "%(count)s held-out rating. The 80%% range holds %(share)s of them, and is "
        "%(width)s stars wide on average.",
        "%(count)s held-out ratings. The 80%% range holds %(share)s of them, and is "
        "%(width)s stars wide on average.",
        part["count"],
    ) % {
        "count": number(part["count"]),
        "share": _percent(part["range_holds"]),
        "width": _show(part["range_width"], 2),
    }
    rows = [
        [
            str(label),
            *(_show(part[method][figure]) for figure in ("mae", "rmse", "half_star_mae")),
            _p(part.get("p", {}).get(method)),
        ]
        for method, label in METHODS.items()
        if method in part  # A stored report may be older than a method.
    ]
    head = [
        _("Method"),
        _("MAE"),
        _("RMSE"),
        _("MAE of the half star"),
        _("p against the forecast"),
    ]
    return Table(title, note, head, rows) if part["count"] else Table(title, str(NOTHING), head, [])


def _ranking(title: str, part: Report) -> Table:
    note = ngettext(
        "Mean nDCG of the top ten over %(count)s list. Higher is better.",
        "Mean nDCG of the top ten over %(count)s lists. Higher is better.",
        part["count"],
    ) % {"count": number(part["count"])}
    rows = [
        [str(label), _show(part["ndcg"][method]), _p(part["p"].get(method))]
        for method, label in RANKERS.items()
    ]
    head = [pgettext("a way of ranking films", "Order"), _("nDCG"), _("p against For you")]
    return Table(title, note, head, rows) if part["count"] else Table(title, str(NOTHING), head, [])


def _show(value: float | None, places: int = 3) -> str:
    return "–" if value is None else number(round(value, places), places)


def _percent(share: float | None) -> str:
    return "–" if share is None else _("%(number)s%%") % {"number": _show(100 * share, 1)}


def _p(value: float | None) -> str:
    return f"<{_show(0.001)}" if value is not None and value < 0.001 else _show(value)


def _versus(test: str) -> str:
    first, second = (MISSES[method] for method in test.split("_vs_"))
    # Translators: A column's heading, where "v" is short for "versus".
    return _("%(first)s v %(second)s") % {"first": first, "second": second}
