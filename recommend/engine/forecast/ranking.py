"""For you: how likely a member is to watch each film, times how much they will like it."""

import numpy as np

from recommend.engine.arrays import NO_IDS, Floats, Ids, Mask, distinct, highest, positions
from recommend.engine.forecast.facts import same_group
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.pool import pool_of
from recommend.engine.forecast.priors import trust_weights
from recommend.engine.forecast.scale import LIKED
from recommend.engine.forecast.similarity import profiles
from recommend.engine.forecast.taste import taste_of

FULL_LIST = 10
SHORTLIST = 300  # the likeliest films, which are then forecast
LIKING_WEIGHT = 0.3  # what half a star more adds to the logarithm of a film's chance
OUTSIDE_THE_POOL = -20.0
# However obscure they are, the films that friends liked share this chance, by trust and stars…
FRIENDS_CHANCE = 0.06
# …and those on the watchlist this one.
WATCHLIST_CHANCE = 0.1
# Added to the length of either list, so that a lone film does not take the whole share.
PADDING = 8
# A film is left out if friends with this much trust between them gave it at most `PANNED`.
VETO_TRUST = 6
PANNED = 3  # half stars

# What a film loses for each recent pick of its series or director, and for being very like one.
REPEAT_PENALTY = 0.1
LIKENESS_PENALTY = 0.4
VERY_LIKE = 0.6
RECENT = 9
# A film waits while more than this many recent picks are of its series or director…
MOST_REPEATS = 1
# …or, like it, on the watchlist, which the member can already read for themselves.
MOST_WANTED = 2
WAITING_PENALTY = 20.0


class Ranking:
    """One member's view of all films."""

    def __init__(self, model: Model, history: History) -> None:
        self.model, self.history = model, history
        self.taste = taste_of(model, history.rated, history.half_stars)
        self.pool = pool_of(model)
        self._in_pool = np.append(self.pool.log_chances(history), OUTSIDE_THE_POOL)

        theirs, wanted = history.opinions, history.wanted
        praise = trust_weights()[theirs.trust] * (theirs.half_stars - (LIKED - 1.0)).clip(0) / 3
        self._urged, places = np.unique(np.append(theirs.films, wanted), return_inverse=True)
        wish = np.full(len(wanted), WATCHLIST_CHANCE / (len(wanted) + PADDING))
        praise *= FRIENDS_CHANCE / (praise.sum() + PADDING)
        floors = np.bincount(places, np.append(praise, wish), len(self._urged) + 1)
        self._floors = np.log(floors + np.exp(OUTSIDE_THE_POOL))

    def log_chances(self, films: Ids) -> Floats:
        floors = self._floors[positions(self._urged, films)]
        chances: Floats = np.maximum(self._in_pool[positions(self.pool.films, films)], floors)
        return chances

    def candidates(self) -> Ids:
        """The films that anything speaks for, ascending."""
        return distinct(np.append(self.pool.films, self._urged))

    def likeliest(self, among: Ids, count: int = SHORTLIST) -> Ids:
        """Likeliest first, without those that the member has seen or dismissed."""
        among = among[~np.isin(among, self.history.settled)]
        return among[highest(self.log_chances(among), count)]

    def picks(self, among: Ids, count: int) -> Ids:
        """The best first. Up to a hundred, asking for more only adds to the end."""
        films, seniority = shortlisted(self.likeliest(among, max(SHORTLIST, 3 * count)))
        expected, shown, *_ = self.taste.forecast(films, self.history.opinions)
        scores = self.log_chances(films) + LIKING_WEIGHT * expected + seniority
        # Someone who has rated only their favourites may have little forecast as high as usual.
        least = min(self.history.usual, max(LIKED, np.sort(shown)[-FULL_LIST:].min(initial=8)))
        kept = (shown >= least) & ~self._is_panned(films)
        return varied(self.model, films[kept], scores[kept], count, self.history.wanted)

    def _is_panned(self, films: Ids) -> Mask:
        theirs = self.history.opinions
        at, size = positions(films, theirs.films), len(films) + 1
        trust = np.bincount(at, theirs.trust, size)[:-1]
        stars = np.bincount(at, theirs.trust * theirs.half_stars, size)[:-1]
        return (trust >= VETO_TRUST) & (stars <= PANNED * trust)


def shortlisted(films: Ids) -> tuple[Ids, Floats]:
    """The films in ascending order, and a trifle for each score that keeps ties as they were."""
    order = np.argsort(films)
    return films[order], -1e-9 * order.astype(np.float64)


def varied(model: Model, films: Ids, scores: Floats, count: int, wanted: Ids = NO_IDS) -> Ids:
    """Takes the best in turn, marking down those that repeat one of the last few taken."""
    facts = model.facts.about(films)
    places, scores, taken = profiles(model, facts), scores.copy(), list[int]()
    repeats, alike = np.zeros((2, RECENT, len(films)))
    is_wanted = np.isin(films, wanted)
    for turn in range(min(count, len(films))):
        repeated = repeats.sum(axis=0)
        marked = scores - REPEAT_PENALTY * repeated - LIKENESS_PENALTY * alike.sum(axis=0)
        marked -= WAITING_PENALTY * (repeated > MOST_REPEATS)
        if is_wanted[taken[-RECENT:]].sum() > MOST_WANTED:
            marked -= WAITING_PENALTY * is_wanted
        taken.append(best := int(marked.argmax()))
        scores[best] = -np.inf
        series, directors = (
            same_group(each[[best]], each) for each in (facts.series, facts.directors)
        )
        repeats[turn % RECENT] = series | directors
        alike[turn % RECENT] = np.maximum(places @ places[best] - VERY_LIKE, 0)
    return films[taken]
