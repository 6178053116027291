"""Fails any test in which a write locks rows against the rules in docs/conventions.md.

Two such writes deadlock only if they happen to overlap. This finds either of them alone. It
watches PostgreSQL only, because SQLite has one lock for everything.
"""

import inspect
import re
import traceback
from pathlib import Path

import pytest
from django.db import connection, transaction

MEMBER, CATALOGUE, FILM = "accounts_member", "movies_catalogue", "movies_film"
CLUB, NIGHT = "clubs_club", "clubs_night"
ORDER = ("social_networkversion", "accounts_sitesettings", MEMBER, CATALOGUE, FILM, CLUB, NIGHT)
# Each fills an empty site, which nobody else can be using.
ALONE_ON_THE_SITE = {"restore", "populate", "load_dataset"}

_TABLE = f'"({"|".join(ORDER)})"'
_LOCKS = re.compile(rf"SELECT .*? FROM {_TABLE}.* FOR (NO KEY )?UPDATE")
_CHANGES = re.compile(rf"(?:UPDATE|DELETE FROM) {_TABLE}")
_INSERTS = re.compile(rf"INSERT INTO {_TABLE}.* RETURNING")
_NAMES_A_FILM = re.compile(r'INSERT INTO "(?!clubs_night"|filmtrust_report")\w+" \([^)]*"film_id"')
_LOCKS_STRONGLY = re.compile(rf'FROM "({MEMBER}|{FILM}|{CLUB}|{NIGHT})".* FOR UPDATE')
_COUNTS = re.compile(r'(UPDATE|INSERT INTO) "cache"')
# As it was before the statement, which may be the one that takes the night out of its club.
_NIGHTS_CLUB = f"(SELECT club_id FROM {NIGHT} AS old WHERE old.id = {NIGHT}.id)"
_TESTS = str(Path(__file__).parent)


class LockWatcher:
    """A wrapper for `connection.execute_wrapper`, which learns the rows that a statement locks."""

    def __init__(self):
        self.faults = set()
        self.begin()

    def begin(self):
        self.held, self.taken = set(), []

    def __call__(self, execute, sql, params, many, context):
        # Outside a write of ours, it is a test that is planting rows.
        if any(not block.is_djangos for block in _writes()):
            self._check_statement(sql, params)
        found = _LOCKS.match(sql) or _CHANGES.match(sql) or _INSERTS.match(sql)
        if not found or not _writes():
            return execute(sql, params, many, context)
        table, cursor = found[1], context["cursor"].cursor
        columns = f"{table}.id, {_NIGHTS_CLUB if table == NIGHT else 'NULL'}"
        if found.re is _LOCKS:
            cursor.execute(sql.replace("SELECT", f"SELECT {columns},", 1), params)
            self._take(table, cursor.fetchall(), is_sorted="ORDER BY" in sql)
            return execute(sql, params, many, context)
        if found.re is _CHANGES:
            result = execute(f"{sql} RETURNING {columns}", params, many, context)
            self._take(table, cursor.fetchall(), is_sorted=False)
            return result
        result = execute(sql, params, many, context)
        if cursor.rowcount:  # Nobody else can wait for a new row.
            self.held |= {(table, row[0]) for row in cursor.fetchall()}
            cursor.scroll(0, "absolute")
        return result

    def _check_statement(self, sql, params):
        tables = {table for table, _ in self.held}
        if _NAMES_A_FILM.match(sql) and not tables & {FILM, CATALOGUE}:
            self._note(f"no film for {sql.split()[2]}")  # A merge could delete the new row.
        if _COUNTS.match(sql) and "limit:posts" in str(params) and MEMBER not in tables:
            self._note("a member's count of posts without the member")
        if _LOCKS_STRONGLY.search(sql):
            self._note("a row so that foreign keys to it cannot be checked")

    def _take(self, table, rows, is_sorted):
        new = {pk: club for pk, club, *_ in rows if (table, pk) not in self.held}
        self.held |= {(table, pk) for pk in new}
        if any(club and (CLUB, club) not in self.held for club in new.values()):
            self._note("a night without its club")
        # The catalogue's lock, or a club's, lets its films or nights be locked in any order.
        is_covered = table == FILM and (CATALOGUE, 1) in self.held
        places = [(ORDER.index(table), 0 if is_covered else pk) for pk in new if not new[pk]]
        if not places:
            return
        if table == FILM and not is_covered and sum(t == FILM for t, _ in self.held) > 1:
            self._note("a second film without the catalogue")
        elif self.taken and min(places) < max(self.taken):
            self._note(f"{table} after {ORDER[max(self.taken)[0]]}")
        elif len(set(places)) > 1 and not is_sorted:
            self._note(f"several rows of {table} in no set order")
        self.taken.append(max(places))

    def _note(self, what):
        ours = [frame.name for frame in traceback.extract_stack() if _is_source(frame.filename)]
        if not ALONE_ON_THE_SITE.intersection(ours):
            self.faults.add(f"Locked {what}: {' > '.join(ours[-6:])}")


def _is_source(path):
    is_ours = path.startswith(str(Path(_TESTS).parent)) and "site-packages" not in path
    return is_ours and not path.startswith(_TESTS)


def _writes():
    return [block for block in connection.atomic_blocks if getattr(block, "is_a_write", False)]


@pytest.fixture(autouse=True)
def lock_watcher(monkeypatch):
    if connection.vendor != "postgresql":
        yield None
        return
    watcher, enter = LockWatcher(), transaction.Atomic.__enter__

    def begin_and_enter(block):
        # The transactions that tests roll back are no writes of the site's.
        caller = inspect.currentframe().f_back.f_code.co_filename
        block.is_a_write = not (block._from_testcase or caller.startswith(_TESTS))
        block.is_djangos = "/django/" in caller
        if watcher in connection.execute_wrappers and not _writes():
            watcher.begin()
        enter(block)

    monkeypatch.setattr(transaction.Atomic, "__enter__", begin_and_enter)
    with connection.execute_wrapper(watcher):
        yield watcher
    assert not watcher.faults
