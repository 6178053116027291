"""One member's side of the model, worked out from their ratings at the moment of asking."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommend.engine.arrays import Floats, Grades, Ids, positions
from recommend.engine.forecast import priors
from recommend.engine.forecast.friends import KINSHIP, NO_OPINIONS, Opinions, heed
from recommend.engine.forecast.model import Knowledge, Model
from recommend.engine.forecast.scale import HALF_STARS, chances, learn_habit, median_and_range

FEW_RATINGS = 5  # a member with fewer is a cold start
NOISE_ROUNDS = 2
TASTES_KEPT = 64


class Forecasts(NamedTuple):
    """A column for each thing known about a list of films."""

    expected: Floats
    half_stars: Ids
    low: Ids
    high: Ids
    is_little_known: Ids  # 1 for a film with no labels and few raters


class GroupEffects:
    """How much more than expected the member liked each director's films, or each series."""

    def __init__(
        self, groups: NDArray[np.uint32], errors: Floats, weights: Floats, spread: float
    ) -> None:
        self.groups, places = np.unique(groups.astype(np.int64), return_inverse=True)
        size, weights = len(self.groups) + 1, weights * (groups > 0)
        precision = np.bincount(places, weights, size) + 1 / spread
        self.effects = np.bincount(places, weights * errors, size) / precision

    def of(self, groups: NDArray[np.uint32]) -> Floats:
        return self.effects[positions(self.groups, groups.astype(np.int64))]


class Taste:
    def __init__(self, model: Model, films: Ids, half_stars: Grades) -> None:
        """A Bayesian regression of the member's ratings on the films' loadings."""
        self.model = model
        self.count = len(films)
        known = model.about(films, as_rated_by_viewer=True)
        loadings, prior = model.loadings(known), model.prior_leanings(films)
        surprises = half_stars - known.baseline - loadings @ prior

        self.noise = model.noise
        for _ in range(NOISE_ROUNDS):
            weights = 1 / (self.noise + known.doubt)
            weighted = loadings.T * weights
            self.covariance = np.linalg.inv(model.leanings_precision + weighted @ loadings)
            change = self.covariance @ (weighted @ surprises)
            errors, variances = surprises - loadings @ change, self._variances(loadings)
            # The film's own doubt accounts for a share of each error.
            squares = float((errors**2 + variances) @ (weights * self.noise))
            evidence = priors.NOISE_EVIDENCE
            self.noise = (evidence * model.noise + squares) / (evidence + self.count)
        self.leanings = prior + change

        facts = known.facts
        self.series = GroupEffects(facts.series, errors, weights, priors.SERIES_SPREAD)
        rest = errors - self.series.of(facts.series)
        self.directors = GroupEffects(facts.directors, rest, weights, priors.DIRECTOR_SPREAD)

        # Habit is judged against what each rating would have been forecast to be without it.
        unseen = 1 / (1 - weights * variances)
        self.habit = learn_habit(
            half_stars,
            half_stars - errors * unseen,
            variances * unseen + known.doubt + self.noise,
            model.habit,
        )

    def forecast(self, films: Ids, opinions: Opinions = NO_OPINIONS) -> Forecasts:
        """Forecasts for `films`, which are ascending. Opinions of other films are ignored."""
        known = self.model.about(films)
        means, variances = self._bell_curves(known, opinions)
        shares = chances(means, variances + self.noise, self.habit)
        # Habit pulls the mean the right way but too far, so go halfway.
        expected = (shares @ HALF_STARS + means.clip(1, 8)) / 2
        return Forecasts(
            expected, *median_and_range(shares), known.is_little_known.astype(np.int64)
        )

    def _bell_curves(self, known: Knowledge, opinions: Opinions) -> tuple[Floats, Floats]:
        """Each film's mean and that mean's variance, before the member's noise and habit."""
        facts, loadings = known.facts, self.model.loadings(known)
        means = known.baseline + loadings @ self.leanings
        means += self.series.of(facts.series) + self.directors.of(facts.directors)
        variances = self._variances(loadings) + known.doubt

        at = positions(facts.films, opinions.films)
        asked = at < len(means)
        heard = Opinions(at[asked], opinions.half_stars[asked], opinions.trust[asked])
        openness, generosity = (variances + KINSHIP) / self.noise, self.leanings[0]
        means = generosity + heed(means - generosity, openness, heard, self.model.trust_weights)
        return means, variances

    def _variances(self, loadings: Floats) -> Floats:
        variances: Floats = np.einsum("ij,ij->i", loadings @ self.covariance, loadings)
        return variances


def taste_of(model: Model, films: Ids, half_stars: Grades) -> Taste:
    """A member opens many pages between two ratings, so the latest tastes are kept."""
    return _tastes(model)(films.astype(np.int64).tobytes(), half_stars.astype(np.uint8).tobytes())


@lru_cache(maxsize=1)
def _tastes(model: Model) -> Callable[[bytes, bytes], Taste]:
    """One cache for each model, so that no taste keeps an old model in memory."""

    @lru_cache(maxsize=TASTES_KEPT)
    def taste(films: bytes, half_stars: bytes) -> Taste:
        return Taste(model, np.frombuffer(films, np.int64), np.frombuffer(half_stars, np.uint8))

    return taste
