from common.locks import site_lock
from tests.racing import elsewhere


def is_free(name):
    with site_lock(name, wait=False) as is_held:
        return is_held


def test_a_lock_has_one_holder(transactional_db):
    with site_lock("a"):
        assert not elsewhere(lambda: is_free("a"))
        assert elsewhere(lambda: is_free("b"))
    assert elsewhere(lambda: is_free("a"))
