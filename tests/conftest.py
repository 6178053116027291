import gc
import os
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.core.cache import caches
from hypothesis import settings as hypothesis_settings

from accounts.languages import SITE_LANGUAGE
from movies.catalogue.source_settings import SHOWS_TMDB
from tests import cast

pytest_plugins = [
    "tests.accounts.oidc",
    "tests.browsing",
    "tests.movies.catalogue.services",
    "tests.notifications.services",
]

# With Django and Numba loaded, collecting at the default rate takes a fifth of a test's time.
gc.set_threshold(50_000, 20, 20)

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(autouse=True)
def _fresh_process_cache():
    caches["process"].clear()
    # Pages ask again every few seconds, which would make counts of queries vary.
    caches["process"].set_many({SHOWS_TMDB: False, SITE_LANGUAGE: "en"}, timeout=None)


@pytest.fixture(scope="session")
def public_data():
    folder = os.environ.get("FILMTRUST_TEST_DATA")
    if not folder:
        pytest.skip("FILMTRUST_TEST_DATA does not name the folder of public data sets")
    return Path(folder)


class StoppedClock(SimpleNamespace):
    """Stands in for the `datetime` class."""

    def now(self, tz):
        return self.moment.astimezone(tz)

    def __instancecheck__(self, value):
        return isinstance(value, datetime)


@pytest.fixture
def clock(monkeypatch):
    """Sets the time, in UTC. It starts at noon on Monday 17 March 2031."""

    def set_to(text):
        moment = datetime.fromisoformat(text).replace(tzinfo=UTC)
        # Not `timezone.now` itself, which fields hold as their default.
        monkeypatch.setattr("django.utils.timezone.datetime", StoppedClock(moment=moment))

    set_to("2031-03-17 12:00")
    return set_to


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
