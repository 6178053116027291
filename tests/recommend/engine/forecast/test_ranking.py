import numpy as np

from recommend.engine.dataset import read_dataset
from recommend.engine.forecast.batch import Forecaster
from recommend.engine.forecast.fitting import fit
from recommend.engine.forecast.ranking import score_films


def test_films_with_a_handful_of_raters_are_a_small_part_of_the_crawls_top_tens(public_data):
    ratings, edges, *_ = crawl = read_dataset(public_data / "filmtrust")
    model = fit(ratings, edges)
    forecaster, picks = Forecaster(model, ratings, edges), []
    for member in crawl.members[::8]:
        scores = score_films(forecaster.taste(member), forecaster.opinions(member))
        unseen = np.setdiff1d(scores.films, ratings.films[forecaster.rated[member]])
        picks.extend(scores.best(10, unseen))
    assert np.mean(model.raters[model.rows(np.array(picks))] <= 5) < 0.12
