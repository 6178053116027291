import json

import numpy as np
import pytest
from pytest import approx
from scipy.stats import ttest_rel

from recommend.engine.arrays import Ratings
from recommend.engine.dataset import read_dataset
from recommend.engine.evaluation import paper, ranking, report
from recommend.engine.evaluation.figures import clustered_p, paired_p
from recommend.engine.evaluation.pearson import pearson_predictions
from recommend.engine.evaluation.report import evaluate
from recommend.engine.synthetic import make_dataset
from recommend.evaluation_answer import answer


def test_the_crawl(public_data, monkeypatch):
    monkeypatch.setattr(ranking, "MOST_MEMBERS", 100)
    found = evaluate(read_dataset(public_data / "filmtrust"))
    left_out = found["leave_one_out"]
    assert (left_out["eligible"], left_out["with_recommended"]) == (14_049, 11_418)
    misses = {
        s["minimum"]: (s["misses"]["average"], s["misses"]["recommended"])
        for s in left_out["steps"]
    }
    assert misses[0] == approx((0.729, 0.848), abs=0.0005)
    assert misses[1] == approx((1.52, 1.48), abs=0.005)
    assert misses[2] == approx((2.40, 2.29), abs=0.005)

    folds = found["five_folds"]["all"]
    assert list(folds["average"].values()) == approx([0.725, 0.925, 0.718], abs=0.0005)
    assert folds["forecast"]["mae"] <= 0.592
    assert folds["forecast"]["rmse"] <= 0.774
    assert folds["forecast"]["half_star_mae"] <= 0.567
    assert 0.78 <= folds["range_holds"] <= 0.88
    for measure in found["ranking"].values():
        ndcg = measure["ndcg"]
        assert ndcg["for_you"] > max(ndcg["highest_average"], ndcg["most_rated"])
    words = answer(found)
    assert "The average is closer than trust, by more than chance." in words
    assert "The forecast is closer than the member’s own median, by more than chance." in words


def test_random_ratings_cannot_be_forecast():
    """A forecast that saw its own answer would beat the best constant, whose RMSE is 1.146."""
    dataset = make_dataset(60)
    noise = np.random.default_rng(0).integers(1, 9, len(dataset.ratings.members), np.uint8)
    found = evaluate(dataset._replace(ratings=dataset.ratings._replace(half_stars=noise)))
    assert found["five_folds"]["all"]["forecast"]["rmse"] > 1.12


def test_a_large_data_set_is_tested_on_a_stated_sample(monkeypatch):
    monkeypatch.setattr(report, "MOST_RATINGS", 500)
    monkeypatch.setattr(paper, "MOST_RATINGS", 100)
    found = evaluate(make_dataset(60))
    json.dumps(found, allow_nan=False)
    assert 500 <= found["five_folds"]["all"]["count"] < found["data"]["ratings"] / 2
    assert found["leave_one_out"]["tested"] == 100 < found["leave_one_out"]["eligible"]


def test_the_own_median_is_exact_for_members_who_always_give_the_same():
    dataset = make_dataset(20)
    steady = dataset.ratings._replace(half_stars=(dataset.ratings.members % 8 + 1).astype(np.uint8))
    folds = evaluate(dataset._replace(ratings=steady))["five_folds"]["all"]
    assert folds["own_median"]["half_star_mae"] < 0.01 < folds["average"]["half_star_mae"]


def test_repeating_each_members_ratings_makes_a_difference_no_surer():
    differences, members = np.random.default_rng(0).normal(0.3, size=12), np.arange(12)
    once = paired_p(differences, np.zeros(12))
    assert clustered_p(differences.repeat(50), members.repeat(50)) == approx(once)


def test_paired_p_agrees_with_scipy():
    first, second = np.random.default_rng(0).normal(size=(2, 30))
    assert paired_p(first, second) == approx(ttest_rel(first, second).pvalue)
    assert paired_p(first, first) is None


@pytest.mark.parametrize("held_out", [1, 8])
def test_pearson_follows_the_like_minded_and_never_the_rating_itself(held_out):
    mine, alike, opposite = [2, 4, 6, held_out], [3, 4, 5, 8], [6, 4, 2, 1]
    ratings = Ratings(*np.divmod(np.arange(12), 4), np.array(mine + alike + opposite, np.uint8))
    assert pearson_predictions(ratings, np.array([3])) == approx([4 + (8 - 5)])
