import pytest

from tests.site.scene import Scene


@pytest.fixture
def scene(db):
    return Scene()
