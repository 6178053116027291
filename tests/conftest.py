import gc
import os
from datetime import UTC, datetime
from pathlib import Path
from types import SimpleNamespace

import pytest
from django.db.models.signals import post_migrate
from hypothesis import settings as hypothesis_settings

from tests import cast
from tests.process_cache import reset_process_cache

pytest_plugins = [
    "tests.accounts.oidc",
    "tests.browsing",
    "tests.lock_order",
    "tests.movies.catalogue.services",
    "tests.notifications.services",
]

# With Django and Numba loaded, collecting at the default rate takes a fifth of a test's time.
gc.set_threshold(50_000, 20, 20)

# Nothing uses Django's permissions, and each flush of the database would make them all again.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """The long files go first, so that no process is left with one at the end."""
    items.sort(key=lambda item: item.path.parent.name not in ("browser", "site"))


def pytest_itemcollected(item):
    if "browser" in item.fixturenames:
        item.add_marker("browser")


@pytest.fixture(autouse=True)
def _fresh_process_cache():
    reset_process_cache()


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
