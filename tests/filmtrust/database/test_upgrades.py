import sqlite3
from contextlib import closing

import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder

from accounts.models import Member
from filmtrust.database.connections import drop_dead_connection, require_unicode
from filmtrust.database.upgrades import pending_migrations
from tests.racing import elsewhere
from tests.serving import Site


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


def tables_in(file):
    with closing(sqlite3.connect(file)) as database:
        return {name for (name,) in database.execute("SELECT name FROM sqlite_master")}


@pytest.mark.any_database
def test_sqlite_is_copied_before_an_upgrade_and_only_then():
    with Site(server="") as site:
        site.run("migrate", "contenttypes")
        assert not list(site.data_dir.glob("before-upgrade-*"))
        assert site.run("migrate", "absent", check=False).returncode
        (copy,) = site.data_dir.glob("before-upgrade-*")

        assert site.python("print(Member.objects.count())") == "0\n"
        assert list(site.data_dir.glob("before-upgrade-*")) == [copy]  # The retry made no second.
        assert "django_content_type" in tables_in(copy)
        assert "accounts_member" not in tables_in(copy)


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite is always Unicode")
def test_a_new_site_refuses_a_database_that_cannot_hold_accents(transactional_db):
    name = f"{connection.settings_dict['NAME']}_ascii"
    run = connection.cursor().execute
    run(f"CREATE DATABASE {name} TEMPLATE template0 ENCODING 'SQL_ASCII' LOCALE 'C'")

    def check_there():
        connection.settings_dict = {**connection.settings_dict, "NAME": name}
        connection.ensure_connection()
        require_unicode()

    try:
        with pytest.raises(ValidationError, match="is in SQL_ASCII"):
            elsewhere(check_there)
    finally:
        run(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no such settings")
def test_postgresql_plans_for_short_queries(db):
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_setting('random_page_cost'), current_setting('jit')")
        assert cursor.fetchone() == ("1.1", "off")


def test_a_database_with_an_unknown_app_is_refused(db):
    MigrationRecorder(connection).record_applied("an_unknown_app", "0001_initial")
    with pytest.raises(ValidationError, match="later release"):
        pending_migrations()
