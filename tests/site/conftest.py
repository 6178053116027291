from copy import deepcopy

import pytest

from tests.site.scene import Scene
from tests.site.walking import undone


@pytest.fixture(scope="module")
def _module_scene(django_db_setup, django_db_blocker):
    """Built once for each file, like `setUpTestData`. Its other tests see these rows too."""
    with django_db_blocker.unblock(), undone():
        yield Scene()


@pytest.fixture
def scene(_module_scene, db):
    return deepcopy(_module_scene)
