import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from filmtrust.server import memory


class Knot:
    def __init__(self):
        self.itself = self


@pytest.mark.parametrize(("threshold", "is_large"), [(-1, True), (60, False)])
def test_only_large_work_loses_its_garbage_and_connection(db, monkeypatch, threshold, is_large):
    monkeypatch.setattr(memory, "LARGE_WORK_SECONDS", threshold)

    def work():
        with memory.memory_given_back():
            connection.ensure_connection()
            garbage = weakref.ref(Knot())
        outcome = garbage() is None, connection.connection is None
        connection.close()
        return outcome

    gc.disable()
    try:
        with ThreadPoolExecutor(1) as pool:
            assert pool.submit(work).result() == (is_large, is_large)
    finally:
        gc.enable()
