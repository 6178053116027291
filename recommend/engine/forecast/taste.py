"""One member's side of the model, worked out from their ratings at the moment of asking."""

from typing import NamedTuple

import numpy as np

from recommend.engine.arrays import Floats, Grades, Ids
from recommend.engine.forecast.friends import NO_OPINIONS, Opinions, heed
from recommend.engine.forecast.model import Model, describe_choices, positions
from recommend.engine.forecast.priors import NOISE_EVIDENCE
from recommend.engine.forecast.scale import HALF_STARS, chances, learn_habit, median_and_range

FEW_RATINGS = 5  # a member with fewer is a cold start
NOISE_ROUNDS = 2
# A little-known film has been fitted to its few raters, so it says less about them than it seems.
DOUBT_WEIGHT = 2.0


class Forecasts(NamedTuple):
    """A column for each thing known about a list of films."""

    expected: Floats
    half_stars: Ids
    low: Ids
    high: Ids
    raters: Ids


class Taste:
    def __init__(self, model: Model, films: Ids, half_stars: Grades) -> None:
        """A Bayesian regression of the member's ratings on the films' loadings."""
        self.model = model
        self.count = len(films)
        rows = model.rows(films)
        loadings, doubt = model.loadings[rows].astype(np.float64), model.doubt[rows]
        item_embeddings = model.item_embeddings[rows].sum(axis=0, keepdims=True, dtype=np.float64)
        prior = (
            describe_choices(np.full(1, self.count), item_embeddings)[0] @ model.leanings_by_choice
        )
        surprises = half_stars - model.baseline[rows] - loadings @ prior

        self.noise = model.noise
        for _ in range(NOISE_ROUNDS):
            weights = 1 / (self.noise + DOUBT_WEIGHT * doubt)
            weighted = loadings.T * weights
            self.covariance = np.linalg.inv(model.leanings_precision + weighted @ loadings)
            change = self.covariance @ (weighted @ surprises)
            errors, variances = surprises - loadings @ change, self._variances(loadings)
            squares = errors @ errors + variances.sum()
            self.noise = (NOISE_EVIDENCE * model.noise + squares) / (NOISE_EVIDENCE + self.count)
        self.leanings = prior + change

        # Habit is judged against what each rating would have been forecast to be without it.
        unseen = 1 / (1 - weights * variances)
        self.habit = learn_habit(
            half_stars,
            half_stars - errors * unseen,
            variances * unseen + doubt + self.noise,
            model.habit,
        )

    def forecast(self, films: Ids, opinions: Opinions = NO_OPINIONS) -> Forecasts:
        """Forecasts for `films`, which are ascending. Opinions of other films are ignored."""
        means, variances = self.bell_curves(films, opinions)
        shares = chances(means, variances + self.noise, self.habit)
        # Habit pulls the mean the right way but too far, so go halfway.
        expected = (shares @ HALF_STARS + means.clip(1, 8)) / 2
        raters = self.model.raters[self.model.rows(films)].astype(np.int64)
        return Forecasts(expected, *median_and_range(shares), raters)

    def bell_curves(self, films: Ids, opinions: Opinions) -> tuple[Floats, Floats]:
        """Each film's mean and that mean's variance, before the member's noise and habit."""
        model = self.model
        rows = model.rows(films)
        loadings = model.loadings[rows].astype(np.float64)
        of_taste, of_film = self._variances(loadings), model.doubt[rows]
        means = model.baseline[rows] + loadings @ self.leanings

        at = positions(films, opinions.films)
        asked = at < len(films)
        heard = Opinions(at[asked], opinions.half_stars[asked], opinions.trust[asked])
        # Of a film that is new since the fit, friends are the only news.
        openness = (of_taste + of_film * (model.raters[rows] == 0)) / self.noise
        generosity = self.leanings[0]
        means = generosity + heed(means - generosity, openness, heard, model.trust_weights)
        return means, of_taste + of_film

    def _variances(self, loadings: Floats) -> Floats:
        variances: Floats = np.einsum("ij,ij->i", loadings @ self.covariance, loadings)
        return variances
