from common.batching import batched


def test_batches_keep_the_order_and_none_is_empty():
    assert list(batched(range(5), 2)) == [[0, 1], [2, 3], [4]]
    assert list(batched(iter([0, 1]), 2)) == [[0, 1]]
    assert list(batched([], 2)) == []
