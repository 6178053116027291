"""The films that are known well enough to offer, and how likely a member is to watch each."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from recommend.engine.arrays import Compact, Floats, distinct, positions
from recommend.engine.forecast.facts import YEARS, Facts
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model

# Three sources say what is watched. Each counts by its ratings: the labels as this many…
LABELS_WORTH = 3_000
# …and a reference as at most this many, so that a club's own habits still show.
MOST_REFERENCE_WORTH = 60_000
REACH_POWER = 2.0
ACCLAIM_POWER = 1.0
LEAST_SHARE = 1e-6

YEAR_WIDTH = 2.0
YEAR_EVIDENCE = 0.5
FEATURE_EVIDENCE = 20.0
FEATURE_RIDGE = 0.03
MOST_LIFT = 4.0  # as a logarithm
# The weight of a member's years, and of their kinds of film: beside labels, and beside a crowd,
# whose patterns already say much of the same.
YEAR_WEIGHTS = (1.0, 0.3)
FEATURE_WEIGHTS = (1.0, 0.3)

_NEARNESS = np.exp(-abs(YEARS[:, None] - YEARS) / YEAR_WIDTH).astype(np.float32)


class Pool:
    """The labelled films and each crowd's most rated."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.crowds = [model.reference.watching, model.site.watching]
        labelled = model.facts.films[model.facts.is_labelled[:-1]]
        self.films = distinct(np.concatenate([labelled, *(each.films for each in self.crowds)]))
        self.facts = model.facts.about(self.films)
        self.rows = [positions(each.films, self.films) for each in self.crowds]

        by_labels = (self.facts.reach / 100) ** REACH_POWER
        by_labels *= (self.facts.acclaim / 100) ** ACCLAIM_POWER
        self.by_labels = by_labels / max(by_labels.sum(), LEAST_SHARE)
        self.weights = self._weights(len(labelled))
        self.shares = self._blend([each.shares for each in self.crowds])

        shares = self.shares / max(self.shares.sum(), LEAST_SHARE)
        features = self.facts.features()
        self.mean_features = shares @ features
        self.features = (features - self.mean_features).astype(np.float32)
        covariance = (self.features.T * shares) @ self.features
        self.whitening = np.linalg.inv(covariance + FEATURE_RIDGE * np.eye(len(covariance)))
        self.year_rows = self.facts.year_rows
        self.year_shares = _NEARNESS @ np.bincount(self.year_rows, shares, len(YEARS))

    def log_chances(self, history: History) -> Floats:
        """The logarithm of each film's share of what the member will watch and like."""
        films, interest = history.interest()
        shares = self._blend([each.chances(films, interest) for each in self.crowds])
        facts, crowds = self.model.facts.about(films), 1 - self.weights[0]
        by_year = np.interp(crowds, (0, 1), YEAR_WEIGHTS) * self._year_lift(facts, interest)
        by_kind = np.interp(crowds, (0, 1), FEATURE_WEIGHTS) * self._feature_lift(facts, interest)
        chances: Floats = np.log(shares) + by_year + by_kind
        # The lifts move chances between films. They add none.
        return chances - float(np.log(np.exp(chances).sum() + LEAST_SHARE))

    def _weights(self, labelled: int) -> Floats:
        """For the labels and each crowd, its weight in each film's share."""
        reference, site = self.model.reference, self.model.site
        worth = [LABELS_WORTH * bool(labelled), min(reference.raters.sum(), MOST_REFERENCE_WORTH)]
        weights = np.outer([*worth, site.raters.sum()], np.ones(len(self.films)))
        # A reference has nothing to say of films that came out after it.
        last_year = self.facts.years[self.rows[0] < len(reference.watching.films)].max(initial=0)
        weights[1, (self.facts.years > last_year) & (last_year > 0)] = 0
        weights[:] /= np.maximum(weights.sum(axis=0), 1)
        return weights

    def _blend(self, of_crowds: Sequence[Floats | Compact]) -> Floats:
        parts = (shares[rows] for shares, rows in zip(of_crowds, self.rows, strict=True))
        blend: Floats = np.einsum("ij,ij->j", self.weights, [self.by_labels, *parts])
        return blend + LEAST_SHARE

    def _year_lift(self, facts: Facts, interest: Floats) -> Floats:
        """How many more of the member's films are from around each film's year than is usual."""
        counts = np.bincount(facts.year_rows, interest.clip(0) * (facts.years > 0), len(YEARS))
        usual = counts.sum() * self.year_shares
        lift: Floats = np.log((_NEARNESS @ counts + YEAR_EVIDENCE) / (usual + YEAR_EVIDENCE))
        lift[0] = 0
        return lift[self.year_rows]

    def _feature_lift(self, facts: Facts, interest: Floats) -> Floats:
        """A linear discriminant between the member's films and everyone's."""
        leaning = interest @ (facts.features() - self.mean_features)
        slopes = self.whitening @ leaning / (abs(interest).sum() + FEATURE_EVIDENCE)
        lift: Floats = (self.features @ slopes.astype(np.float32)).astype(np.float64)
        return lift.clip(-MOST_LIFT, MOST_LIFT)


@lru_cache(maxsize=1)
def pool_of(model: Model) -> Pool:
    return Pool(model)
