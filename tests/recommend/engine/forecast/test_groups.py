import gc
import weakref
from dataclasses import replace

import numpy as np

from recommend.engine.forecast.groups import group_ranking
from recommend.engine.forecast.history import History
from recommend.engine.forecast.model import BLANK_MODEL

FILMS = np.array([1, 2, 3])


def picks(history, model=BLANK_MODEL, most_seen=0):
    return group_ranking(model, [history], most_seen).picks(FILMS, 3)


def test_a_kept_ranking_answers_only_for_the_same_histories_and_rule():
    assert picks(History(wanted=np.array([3]))).tolist() == [3, 1, 2]
    assert picks(History(seen=np.array([3]))).tolist() == [1, 2]
    assert picks(History(seen=np.array([3])), most_seen=1).tolist() == [1, 2, 3]


def test_a_caller_cannot_change_a_kept_answer():
    picks(History())[:] = 0
    assert picks(History()).tolist() == [1, 2, 3]


def test_an_old_model_is_freed_without_waiting_for_the_collector():
    gc.disable()
    try:
        picks(History(), model := replace(BLANK_MODEL))
        old = weakref.ref(model)
        del model
        picks(History())
        assert old() is None
    finally:
        gc.enable()
