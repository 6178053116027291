"""What a fit learns. It describes films and crowds, and holds nothing about any one person.

A film is known in three steps, each the prior of the next: its facts, what the reference's people
thought of it, and what the site's members did.
"""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from recommend.engine.arrays import NO_IDS, Compact, Floats, Ids, Mask, positions
from recommend.engine.forecast import priors
from recommend.engine.forecast.facts import FEATURES, NO_FACTS, Facts
from recommend.engine.forecast.watching import NO_WATCHING, Watching

# Raise this when the fields or their meaning change, so that stored models are fitted again.
# A stored reference cannot be learned again, so a change to `Layer` must also convert that.
VERSION = 3
FEW_RATERS = 3
# A crowd of this many people says as much about people in general as was known without them.
PEOPLE_EVIDENCE = 20
# A reference's people rated about this many films. A new member has rated only some of theirs.
WHOLE_HISTORY = 150


class Knowledge(NamedTuple):
    """A row for each of some films."""

    facts: Facts
    features: Floats
    baseline: Floats  # the rating expected from a member with no leanings
    doubt: Floats  # the variance of a rating that comes from knowing the film too little
    factors: Floats  # those of each layer so far
    raters: Ids

    @property
    def is_little_known(self) -> Mask:
        return (self.raters < FEW_RATERS) & ~self.facts.is_labelled


class Layer(NamedTuple):
    """What one crowd's ratings teach.

    Each per-film array has one row more than `films`. The last stands for a film that they did not
    rate: its bias is added to the baseline known before, and its doubt multiplies that doubt.
    """

    films: Ids  # ascending
    raters: NDArray[np.int32]
    vectors: Compact  # the baseline, then the factors
    doubt: Compact
    vectors_by_feature: Floats  # what an unrated film's features add to the last row
    leanings_by_choice: Floats  # a member's `choices` times this is their prior mean
    leanings_covariance: Floats
    noise: float  # a typical person's variance around their expected rating
    habit: Floats  # how much more often each half star is given than a bell curve says
    watching: Watching

    def add_to(self, known: Knowledge, *, without_one_rater: bool = False) -> Knowledge:
        if not len(self.films):
            return known
        rows = positions(self.films, known.facts.films)
        raters = self.raters[rows].astype(np.int64)
        vectors = self.vectors[-1] + known.features @ self.vectors_by_feature
        vectors[:, 0] += known.baseline
        doubt = known.doubt * self.doubt[-1]
        heard = np.maximum(raters - without_one_rater, 0) / np.maximum(raters, 1)
        vectors += heard[:, None] * (self.vectors[rows] - vectors)
        doubt += heard * (self.doubt[rows] - doubt)
        factors = np.hstack([known.factors, vectors[:, 1:]])
        return Knowledge(*known[:2], vectors[:, 0], doubt, factors, known.raters + raters)

    def renumbered(self, films: Ids, known_as: Ids) -> "Layer":
        """The layer for `films`, which are ascending, and which it knows by the ids `known_as`."""

        def matches(its_films: Ids) -> tuple[Ids, Ids]:
            rows = positions(its_films, known_as)
            found = rows < len(its_films)
            return films[found], np.append(rows[found], len(its_films))

        (rated, rows), (watched, at) = matches(self.films), matches(self.watching.films)
        if not len(rated):
            return NO_LAYER
        per_film = ("shares", "patterns", "damping", "gain", "item_embeddings")
        watching = {name: getattr(self.watching, name)[at] for name in per_film}
        return self._replace(
            films=rated,
            raters=self.raters[rows],
            vectors=self.vectors[rows],
            doubt=self.doubt[rows],
            watching=self.watching._replace(films=watched, **watching),
        )


NO_LAYER = Layer(
    films=NO_IDS,
    raters=np.zeros(1, np.int32),
    vectors=np.zeros((1, 1), np.float32),
    doubt=np.ones(1, np.float32),
    vectors_by_feature=np.zeros((FEATURES, 1)),
    leanings_by_choice=np.zeros((2, 1)),
    leanings_covariance=priors.MEMBER_SPREAD[:1, :1],
    noise=priors.NOISE,
    habit=np.ones(8),
    watching=NO_WATCHING,
)


@dataclass(frozen=True, eq=False)
class Model:
    """With no arguments, it learns a member's generosity and hears their friends."""

    facts: Facts = NO_FACTS
    reference: Layer = NO_LAYER
    site: Layer = NO_LAYER
    trust_weights: Floats = field(default_factory=priors.trust_weights)

    def about(self, films: Ids, *, as_rated_by_viewer: bool = False) -> Knowledge:
        """A film that few have rated was fitted to those few, and would flatter their own taste.

        So for the viewer's own films, one rater's share of what the site added is taken back.
        """
        facts = self.facts.about(films)
        features = facts.features()
        known = Knowledge(
            facts,
            features,
            baseline=priors.CENTRE + features @ priors.SHARED_LEANINGS,
            doubt=np.where(facts.is_labelled, priors.LABELLED_DOUBT, priors.DOUBT),
            factors=np.zeros((len(films), 0)),
            raters=np.zeros(len(films), np.int64),
        )
        return self.site.add_to(self.reference.add_to(known), without_one_rater=as_rated_by_viewer)

    @property
    def site_share(self) -> float:
        """How far the site's members stand for people in general, from 0 to 1."""
        members = self.site.watching.people
        return members / (members + PEOPLE_EVIDENCE)

    @property
    def noise(self) -> float:
        return self.reference.noise + self.site_share * (self.site.noise - self.reference.noise)

    @cached_property
    def habit(self) -> Floats:
        return self.reference.habit ** (1 - self.site_share) * self.site.habit**self.site_share

    def loadings(self, known: Knowledge) -> Floats:
        """What each of a member's leanings adds to each film. The first, generosity, adds 1."""
        ones, acclaim = np.ones(len(known.baseline)), known.baseline - priors.CENTRE
        return np.column_stack([ones, known.factors, acclaim, known.features[:, self._features]])

    def prior_leanings(self, rated: Ids) -> Floats:
        reference, site = self.reference, self.site
        first = (
            reference.watching.choices(rated, out_of=WHOLE_HISTORY) @ reference.leanings_by_choice
        )
        second = site.watching.choices(rated) @ site.leanings_by_choice
        generosity = first[0] * (1 - self.site_share) + second[0]
        rest = np.zeros(1 + len(self._features))
        return np.concatenate([[generosity], first[1:], second[1:], rest])

    @cached_property
    def leanings_precision(self) -> Floats:
        """The two layers' factors are independent, and each layer has a share of generosity."""
        first, second = self.reference.leanings_covariance, self.site.leanings_covariance
        spreads = np.r_[priors.CONFORMITY_SPREAD, priors.LEANINGS_SPREAD[self._features]]
        spreads *= priors.LEFT_BY_REFERENCE if len(self.reference.films) else 1
        covariance = np.diag(np.r_[np.zeros(len(first) + len(second) - 1), spreads])
        start = 1
        for part, share in ((first, 1 - self.site_share), (second, self.site_share)):
            places = np.r_[0, start : start + len(part) - 1]
            scale = np.r_[share**0.5, np.ones(len(part) - 1)]
            covariance[np.ix_(places, places)] += part * scale * scale[:, None]
            start += len(part) - 1
        return np.linalg.inv(covariance).astype(np.float64)

    @cached_property
    def _features(self) -> Ids:
        """A data set of bare ids has none, and need not pay for them."""
        return np.arange(FEATURES if self.facts.years.any() or self.facts.genres.any() else 0)


BLANK_MODEL = Model()
