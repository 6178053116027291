"""Locks that hold across processes and machines."""

import fcntl
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.conf import settings
from django.db import Error, connection


@contextmanager
def site_lock(name: str, *, wait: bool = True) -> Iterator[bool]:
    """Tells whether the lock was had. It dies with its holder, so it needs no time-out."""
    take = _file_lock if connection.vendor == "sqlite" else _advisory_lock
    yield from take(name, wait)


def _file_lock(name: str, wait: bool) -> Iterator[bool]:
    folder = settings.DATA_DIR / "locks"
    folder.mkdir(exist_ok=True)
    with (folder / name).open("w") as file:
        is_held = False
        with suppress(BlockingIOError):
            fcntl.flock(file, fcntl.LOCK_EX if wait else fcntl.LOCK_EX | fcntl.LOCK_NB)
            is_held = True
        yield is_held


def _advisory_lock(name: str, wait: bool) -> Iterator[bool]:
    key = int.from_bytes(hashlib.sha256(name.encode()).digest()[:8], signed=True)
    with connection.cursor() as cursor:
        # Frees the lock within two minutes if this machine vanishes without closing its socket.
        cursor.execute("SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10")
        cursor.execute(f"SELECT pg_{'' if wait else 'try_'}advisory_lock(%s)", [key])
        is_held = wait or cursor.fetchone()[0]
    try:
        yield is_held
    finally:
        if is_held:
            with suppress(Error), connection.cursor() as cursor:  # A lost connection holds none.
                cursor.execute("SELECT pg_advisory_unlock(%s)", [key])
