"""Movie night: films that a group would watch, judged most by whoever would like each least."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from recommend.engine.arrays import Floats, Ids, distinct, highest, positions
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import Model
from recommend.engine.forecast.pool import LEAST_SHARE
from recommend.engine.forecast.ranking import SHORTLIST, Ranking, shortlisted, varied

RATED_LOW = 4
CHANCE_WEIGHT = 0.7  # in half stars, for the logarithm of the guests' mean chance of watching
# What being on everyone's watchlist adds, in half stars. Each member adds their share of it.
WATCHLIST_BONUS = 3.0
# The first page keeps places for watchlist films, which may be too little known to score well.
FIRST_PAGE, WATCHLIST_PLACES = 12, 3
GROUPS_KEPT = ANSWERS_KEPT = 4


class GroupRanking:
    """Like `Ranking`, for at least one guest, of whom at most `most_seen` may have seen a film."""

    def __init__(self, model: Model, histories: Sequence[History], most_seen: int) -> None:
        self.model, self.most_seen = model, most_seen
        self.guests = [Ranking(model, history) for history in histories]

    def candidates(self) -> Ids:
        wanted = (guest.history.wanted for guest in self.guests)
        return distinct(np.concatenate([self.guests[0].pool.films, *wanted]))

    def likeliest(self, among: Ids, count: int) -> Ids:
        histories = [guest.history for guest in self.guests]
        low = np.concatenate([each.rated[each.half_stars <= RATED_LOW] for each in histories])
        seen, times = np.unique(
            np.concatenate([each.settled for each in histories]), return_counts=True
        )
        among = among[~np.isin(among, np.append(low, seen[times > self.most_seen]))]
        return among[highest(self._log_chances(among), count)]

    def picks(self, among: Ids, count: int) -> Ids:
        films, seniority = shortlisted(self.likeliest(among, max(SHORTLIST, 3 * count)))
        stars = np.array([_stars(guest, films) for guest in self.guests])
        wishes = np.mean([np.isin(films, guest.history.wanted) for guest in self.guests], axis=0)
        scores = (2 * stars.min(axis=0) + stars.mean(axis=0)) / 3 + WATCHLIST_BONUS * wishes
        scores += CHANCE_WEIGHT * self._log_chances(films) + seniority
        best = varied(self.model, films, scores, max(count, FIRST_PAGE))
        wanted = films[wishes > 0][highest(scores[wishes > 0], WATCHLIST_PLACES)]
        kept = wanted[~np.isin(wanted, best[: FIRST_PAGE - WATCHLIST_PLACES])]
        rest = best[~np.isin(best, kept)]
        return np.insert(rest, min(FIRST_PAGE - WATCHLIST_PLACES, len(rest)), kept)[:count]

    def _log_chances(self, films: Ids) -> Floats:
        total = sum(np.exp(guest.log_chances(films)) for guest in self.guests)
        chances: Floats = np.log(total / len(self.guests) + LEAST_SHARE)
        return chances


class KeptRanking:
    """Remembers a ranking's answers. Inside it they would form a cycle, and be freed late."""

    def __init__(self, ranking: GroupRanking) -> None:
        self.candidates = ranking.candidates
        self.likeliest, self.picks = _remembered(ranking.likeliest), _remembered(ranking.picks)


@dataclass(frozen=True)
class _Group:
    fingerprints: tuple[tuple[bytes, ...], ...]
    most_seen: int
    histories: Sequence[History] = field(compare=False)


def group_ranking(model: Model, histories: Sequence[History], most_seen: int) -> KeptRanking:
    """Every guest asks the same again after each vote, so the latest rankings are kept."""
    fingerprints = tuple(history.fingerprint for history in histories)
    return _rankings(model)(_Group(fingerprints, most_seen, histories))


@lru_cache(maxsize=1)
def _rankings(model: Model) -> Callable[[_Group], KeptRanking]:
    """One cache for each model, so that no ranking keeps an old model in memory."""

    @lru_cache(maxsize=GROUPS_KEPT)
    def ranking(group: _Group) -> KeptRanking:
        return KeptRanking(GroupRanking(model, group.histories, group.most_seen))

    return ranking


def _remembered(rank: Callable[[Ids, int], Ids]) -> Callable[[Ids, int], Ids]:
    @lru_cache(maxsize=ANSWERS_KEPT)
    def answer(among: bytes, count: int) -> Ids:
        return rank(np.frombuffer(among, np.int64), count)

    return lambda among, count: answer(among.astype(np.int64).tobytes(), count).copy()


def _stars(guest: Ranking, films: Ids) -> Floats:
    """For a rewatch, what they gave it says more than a forecast."""
    stars = np.append(guest.taste.forecast(films).expected, 0)
    stars[positions(films, guest.history.rated)] = guest.history.half_stars
    return stars[:-1]
