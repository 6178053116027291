"""What a report comes to, in a few sentences."""

from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from common.languages import number
from recommend.engine.evaluation.figures import Report

SIGNIFICANT = 0.05

TRUST = gettext_lazy(
    "Where a film had a recommended rating, trust misses by %(recommended)s stars, the average "
    "by %(average)s and the forecast by %(forecast)s."
)
FORECAST = gettext_lazy(
    "Over all ratings, the half star forecast misses by %(forecast)s stars, the average by "
    "%(average)s and the member’s own median by %(own_median)s."
)
TOO_FEW = gettext_lazy("There are too few ratings to say which way of predicting is closest.")
# For each comparison: the first is closer, the second is, or it could be chance.
TRUST_AND_AVERAGE = (
    gettext_lazy("Trust is closer than the average, by more than chance."),
    gettext_lazy("The average is closer than trust, by more than chance."),
    gettext_lazy("The difference between trust and the average could be chance."),
)
FORECAST_AND = {
    "average": (
        gettext_lazy("The forecast is closer than the average, by more than chance."),
        gettext_lazy("The average is closer than the forecast, by more than chance."),
        gettext_lazy("The difference between the forecast and the average could be chance."),
    ),
    "own_median": (
        gettext_lazy("The forecast is closer than the member’s own median, by more than chance."),
        gettext_lazy("The member’s own median is closer than the forecast, by more than chance."),
        gettext_lazy(
            "The difference between the forecast and the member’s own median could be chance."
        ),
    ),
}


def answer(report: Report) -> list[str]:
    sentences: list[StrOrPromise] = []
    for step in report["leave_one_out"]["steps"][:1]:
        misses, p = step["misses"], step["p"]["recommended_vs_average"]
        verdict = _verdict(misses["recommended"] - misses["average"], p)
        sentences += [_with_misses(TRUST, misses), TRUST_AND_AVERAGE[verdict]]
    folds = report["five_folds"]["all"]
    if folds["count"] and "own_median" in folds:
        misses = {name: folds[name]["half_star_mae"] for name in ("forecast", *FORECAST_AND)}
        sentences.append(_with_misses(FORECAST, misses))
        for name, verdicts in FORECAST_AND.items():
            sentences.append(
                verdicts[_verdict(misses["forecast"] - misses[name], folds["p"][name])]
            )
    return [str(sentence) for sentence in sentences or [TOO_FEW]]


def _with_misses(sentence: StrOrPromise, misses: dict[str, float]) -> str:
    return str(sentence) % {method: number(round(miss, 2), 2) for method, miss in misses.items()}


def _verdict(difference: float, p: float | None) -> int:
    return 2 if p is None or p >= SIGNIFICANT else int(difference > 0)
