import pytest

from tests.calling import Caller


@pytest.fixture
def api(alice):
    return Caller(alice)
