"""What a report comes to, in a few sentences."""

from recommend.engine.evaluation.figures import Report

SIGNIFICANT = 0.05

TRUST = (
    "Where a film had a recommended rating, trust misses by {recommended:.2f} stars, the average "
    "by {average:.2f} and the forecast by {forecast:.2f}."
)
FORECAST = (
    "Over all ratings, the half star forecast misses by {forecast:.2f} stars, the average by "
    "{average:.2f} and the member’s own median by {own_median:.2f}."
)
TOO_FEW = "There are too few ratings to say which way of predicting is closest."
# For each comparison: the first is closer, the second is, or it could be chance.
TRUST_AND_AVERAGE = (
    "Trust is closer than the average, by more than chance.",
    "The average is closer than trust, by more than chance.",
    "The difference between trust and the average could be chance.",
)
FORECAST_AND = {
    "average": (
        "The forecast is closer than the average, by more than chance.",
        "The average is closer than the forecast, by more than chance.",
        "The difference between the forecast and the average could be chance.",
    ),
    "own_median": (
        "The forecast is closer than the member’s own median, by more than chance.",
        "The member’s own median is closer than the forecast, by more than chance.",
        "The difference between the forecast and the member’s own median could be chance.",
    ),
}


def answer(report: Report) -> list[str]:
    sentences = []
    for step in report["leave_one_out"]["steps"][:1]:
        misses, p = step["misses"], step["p"]["recommended_vs_average"]
        verdict = _verdict(misses["recommended"] - misses["average"], p)
        sentences += [TRUST.format(**misses), TRUST_AND_AVERAGE[verdict]]
    folds = report["five_folds"]["all"]
    if folds["count"] and "own_median" in folds:
        misses = {name: folds[name]["half_star_mae"] for name in ("forecast", *FORECAST_AND)}
        sentences.append(FORECAST.format(**misses))
        for name, verdicts in FORECAST_AND.items():
            sentences.append(
                verdicts[_verdict(misses["forecast"] - misses[name], folds["p"][name])]
            )
    return sentences or [TOO_FEW]


def _verdict(difference: float, p: float | None) -> int:
    return 2 if p is None or p >= SIGNIFICANT else int(difference > 0)
