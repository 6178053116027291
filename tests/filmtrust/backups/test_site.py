import json
import sqlite3
import time
from contextlib import closing
from zipfile import ZipFile

import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.core.management import call_command
from django.db import connection

from accounts.models import Member
from filmtrust.backups import archive
from filmtrust.backups.site import back_up, restore
from filmtrust.backups.tables import tables
from movies.models import Film, Rating, Review
from recommend.network import current_network
from social.models import Friendship, NetworkChange, NetworkVersion
from tests import cast
from tests.filmtrust.backups.scene import PLANT, REVIEW, TOTP_SECRET
from tests.serving import PASSWORD, ROOT, Site

pytestmark = pytest.mark.django_db(transaction=True)

RELEASES = sorted((ROOT / "tests/fixtures").glob("backup-*.zip"))
_MADE = []


def everything():
    return {
        table._meta.label: list(table._base_manager.order_by("pk").values())
        for table in tables()
        if table not in (NetworkChange, NetworkVersion)
    }


def empty_the_site():
    call_command("flush", interactive=False, verbosity=0)
    cast.film("A starter film")


@pytest.fixture
def new_backup(tmp_path):
    exec(PLANT, {})
    back_up(tmp_path / "backup")
    return tmp_path / "backup"


@pytest.fixture
def backup(request, tmp_path):
    """With the site that it holds. On PostgreSQL a new one takes seconds, so tests share one."""
    if not _MADE:
        _MADE.append(request.getfixturevalue("new_backup").read_bytes())
    else:
        (tmp_path / "backup").write_bytes(_MADE[0])
        restore(tmp_path / "backup")
    return tmp_path / "backup"


def altered(backup, statements):
    database = backup.with_name("database")
    archive.unpack(backup, database)
    with closing(sqlite3.connect(database)) as inside:
        inside.executescript(statements)
    archive.pack(database, backup.with_name("altered"))
    return backup.with_name("altered")


def test_a_restored_site_is_the_same_and_carries_on(new_backup):
    before, network = everything(), NetworkVersion.objects.get()
    empty_the_site()
    restore(new_backup)

    assert everything() == before
    assert NetworkVersion.objects.get().stamp != network.stamp
    alice = Member.objects.get(username="alice")
    assert len(current_network().friends_of(alice.pk)) == 2
    assert cast.member("dana").pk > alice.pk + 2
    assert cast.film("Alien").pk > 8


@pytest.mark.skipif(connection.vendor == "sqlite", reason="The site is on SQLite already")
def test_a_site_moves_to_sqlite_and_back(backup, tmp_path):
    before = everything()
    with Site(server="") as other:
        other.run("restore", backup)
        other.run("backup", tmp_path / "second")
    empty_the_site()
    restore(tmp_path / "second")
    assert everything() == before


def test_a_backup_is_its_owners_and_holds_no_session(backup, tmp_path):
    key = cast.signed_in(Member.objects.get(username="alice")).session.session_key
    back_up(backup)
    assert backup.stat().st_mode & 0o777 == 0o600
    assert list(tmp_path.iterdir()) == [backup]
    with ZipFile(backup) as packed:
        assert key.encode() not in packed.read(archive.DATABASE)


def test_backing_up_overwrites_nothing_of_value(backup, tmp_path):
    (tmp_path / "notes").write_text("Mine")
    with pytest.raises(ValidationError, match="not a backup"):
        back_up(tmp_path / "notes")
    empty_the_site()
    with pytest.raises(ValidationError, match="no members"):
        back_up(backup)


def test_a_site_with_members_is_refused(backup):
    with pytest.raises(ValidationError, match="has members"):
        restore(backup)


def test_damage_is_refused_and_changes_nothing(backup, tmp_path):
    whole = backup.read_bytes()
    middle = len(whole) // 2
    # One bit is not enough: in a run of zeros, some flips unpack to the very same database.
    flipped = whole[:middle] + bytes(b ^ 1 for b in whole[middle:][:64]) + whole[middle + 64 :]
    spoilt = [
        altered(backup, statements).read_bytes()
        for statements in (
            "UPDATE movies_review SET posted_at = x'00'",
            "DROP TABLE movies_review",
            "ALTER TABLE movies_film RENAME COLUMN synopsis TO other",
            "DELETE FROM accounts_member WHERE username = 'bob'",
            "DROP TABLE accounts_member",
            "DELETE FROM django_migrations WHERE app = 'accounts'",
            # SQLite's message quotes these bytes, which Python then cannot decode.
            "PRAGMA writable_schema=ON; UPDATE sqlite_master SET sql = 'CREATE ' || x'83'",
        )
    ]
    empty_the_site()
    before = everything()
    for content in (b"", b"Not a backup", whole[:middle], whole[:-1], flipped, *spoilt):
        (tmp_path / "damaged").write_bytes(content)
        with pytest.raises(ValidationError, match="Nothing was changed"):
            restore(tmp_path / "damaged")
        assert everything() == before


def test_a_later_releases_backup_is_refused(backup, tmp_path):
    later = "INSERT INTO django_migrations VALUES (9999, 'movies', '0999_later', '2099-01-01')"
    with ZipFile(tmp_path / "repackaged", "w") as packed:
        packed.writestr(archive.MANIFEST, json.dumps({"version": archive.VERSION + 1}))
    empty_the_site()
    with pytest.raises(ValidationError, match="later release"):
        restore(tmp_path / "repackaged")
    for app in ("movies", "an_unknown_app"):
        with pytest.raises(ValidationError, match="later release"):
            restore(altered(backup, later.replace("movies", app)))


def test_an_earlier_releases_backup_is_migrated(backup):
    before = everything()
    earlier = altered(
        backup, "DELETE FROM django_migrations WHERE app = 'mfa'; DROP TABLE mfa_authenticator"
    )
    empty_the_site()
    restore(earlier)
    assert everything() == {**before, "mfa.Authenticator": []}


@pytest.mark.parametrize("path", RELEASES, ids=lambda path: path.name)
def test_each_releases_backup_still_opens(path):
    restore(path)

    alice = Member.objects.get(username="alice")
    assert PBKDF2PasswordHasher().verify(PASSWORD, alice.password)
    trust = Friendship.objects.filter(member=alice).values_list("friend__username", "trust")
    assert dict(trust) == {"bob": 9, "chuck": 3}
    assert Film.objects.get(title="Jaws").average == 3
    assert Rating.objects.get(film__title="Amélie").only_me
    assert Review.objects.get().text == REVIEW
    cache.clear()  # It remembers the code that the previous backup used, and would refuse it.
    code = format_hotp_value(hotp_value(TOTP_SECRET, int(time.time()) // 30))
    assert Authenticator.objects.get().wrap().validate_code(code)
