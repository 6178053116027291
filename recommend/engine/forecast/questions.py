"""Which films to ask a new member about."""

import numpy as np

from recommend.engine.arrays import Ids
from recommend.engine.forecast.friends import NO_OPINIONS
from recommend.engine.forecast.ranking import Ranking


def telling_films(ranking: Ranking, among: Ids, count: int) -> Ids:
    """Films that the member has probably seen, and whose ratings would say most about their taste.

    Each is chosen as if those before it had been rated, so no two ask the same question.
    """
    # A friend's praise makes a film no likelier to have been seen, and a wanted film has not been.
    ranking = Ranking(ranking.model, ranking.history._replace(opinions=NO_OPINIONS))
    films = ranking.likeliest(among[~np.isin(among, ranking.history.wanted)])
    taste, known = ranking.taste, ranking.model.about(films)
    # Any rating shows how generous they are, so that is left out.
    loadings = ranking.model.loadings(known)[:, 1:]
    covariance = loadings @ taste.covariance[1:, 1:] @ loadings.T
    chances, noise = np.exp(ranking.log_chances(films) / 2), taste.noise + known.doubt
    taken: list[int] = []
    for _ in range(min(count, len(films))):
        gains = chances * np.log1p(covariance.diagonal() / noise)
        gains[taken] = -1
        taken.append(best := int(gains.argmax()))
        covariance -= np.outer(covariance[best], covariance[best]) / (
            covariance[best, best] + noise[best]
        )
    return films[taken]
