import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection

from accounts.models import Member
from filmtrust.database import drop_dead_connection, site_lock
from tests.serving import Site


def elsewhere(action):
    """Runs on a connection of its own."""

    def act():
        with closing(connection):
            return action()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(act).result()


def is_free(name):
    with site_lock(name, wait=False) as is_held:
        return is_held


def test_a_lock_has_one_holder(transactional_db):
    with site_lock("a"):
        assert not elsewhere(lambda: is_free("a"))
        assert elsewhere(lambda: is_free("b"))
    assert elsewhere(lambda: is_free("a"))


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no connection to lose")
def test_a_lost_connection_is_replaced_before_it_fails(transactional_db):
    connection.ensure_connection()
    first = connection.connection
    drop_dead_connection()
    assert connection.connection is first

    end = f"SELECT pg_terminate_backend({first.get_backend_pid()}, 5000)"
    elsewhere(lambda: connection.cursor().execute(end))
    drop_dead_connection()
    assert not Member.objects.exists()


def test_sqlite_is_copied_before_an_upgrade_and_only_then():
    with Site(server="") as site:
        site.run("backup", site.folder / "first")
        assert not list(site.data_dir.glob("before-upgrade-*"))
        site.run("migrate", "mfa", "zero")
        site.run("backup", site.folder / "second")

        (copy,) = site.data_dir.glob("before-upgrade-*")
        with closing(sqlite3.connect(copy)) as old:
            tables = {name for (name,) in old.execute("SELECT name FROM sqlite_master")}
        assert "accounts_member" in tables
        assert "mfa_authenticator" not in tables
