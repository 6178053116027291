import os
from pathlib import Path

import pytest
from django.core.cache import caches
from hypothesis import settings as hypothesis_settings

from movies.catalogue.source_settings import SHOWS_TMDB
from tests import cast

pytest_plugins = ["tests.browsing", "tests.movies.catalogue.services"]

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _fresh_process_cache():
    caches["process"].clear()
    # Pages ask again every few seconds, which would make counts of queries vary.
    caches["process"].set(SHOWS_TMDB, False, timeout=None)


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("FILMTRUST_TEST_DATA")
    if not folder:
        pytest.skip("FILMTRUST_TEST_DATA does not name the folder of public data sets")
    return Path(folder)


@pytest.fixture
def alice(db):
    return cast.member("alice", display_name="Alice")


@pytest.fixture
def bob(db):
    return cast.member("bob", display_name="Bob")


@pytest.fixture
def chuck(db):
    return cast.member("chuck", display_name="Chuck")


@pytest.fixture
def admin(db):
    return cast.member("ada", display_name="Ada", role="administrator")


@pytest.fixture
def jaws(db):
    return cast.film("Jaws", 1975, directors=["Steven Spielberg"], runtime=124)
