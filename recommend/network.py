"""This process's copy of the trust network, indexed by member id.

It is a snapshot file, which all processes on a machine map, with the changes logged since laid
over it. The file is only a cache: it is used if the log leads from it to the database's version.
It holds passed-on values only.
"""

import fcntl
import logging
import threading
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from django.conf import settings

from accounts.models import Member
from recommend.columns import columns
from recommend.engine import snapshot
from recommend.engine.arrays import Edges
from recommend.engine.graph import Network
from recommend.engine.precompile import compile_kernels
from social.changes import Changes, ValuedEdge, Version, changes_since, live_edges

# A snapshot is replaced once it is this many changes behind, or at all behind and this old, so
# that values which were taken back do not linger.
MAX_CHANGES = 5_000
MAX_AGE_SECONDS = 24 * 60 * 60

logger = logging.getLogger(__name__)


class _File(NamedTuple):
    inode: int = 0
    size: int = 0
    written: float = 0


class _Copy(NamedTuple):
    network: Network
    version: Version
    base: Version  # of the snapshot under the changes
    since: float  # when the snapshot was taken up
    file: _File  # what was on disk then


# Threads replace this without a lock. If an older copy wins, it catches up on its next use.
_held: _Copy | None = None
_renewing = threading.Lock()


def network_for(viewer: Member) -> Network:
    """What the viewer's pages are computed from: their own true values, and others' passed-on."""
    return _with_every_change(viewer.pk)


def current_network() -> Network:
    """The passed-on values alone."""
    return _with_every_change(viewer_id=None)


def _with_every_change(viewer_id: int | None) -> Network:
    """It normally takes one query."""
    global _held
    held, on_disk = _held, _file_on_disk()
    if held and held.file != on_disk and held.file.inode == on_disk.inode:
        held = None  # written over in place, so the mapped pages can't be trusted
    if held:
        changes = changes_since(held.version, viewer_id)
        held = _caught_up(held, changes)
    if not held:
        return _start_afresh(viewer_id)
    _held = held
    if (held.file != on_disk or _is_due(held)) and _renewing.acquire(blocking=False):
        threading.Thread(target=_renew, args=[held], name="snapshot", daemon=True).start()
    return _overlaid(held.network, changes.own_edges)


def warm_up() -> None:
    """Compile the kernels and map the snapshot, so that forked workers inherit both."""
    compile_kernels()
    current_network()
    with _renewing:  # Wait for the thread: a fork would copy its locks but not the thread.
        pass


def discard_snapshot() -> None:
    """So that the file does not outlast a member who has left. The next page writes a new one."""
    with _sole_use_of_file(), suppress(OSError):
        snapshot_path().unlink()


def discard_snapshot_of_leavers() -> None:
    """For a member who deleted their account through another machine."""
    if not (stored := _stored()):
        return
    edges = changes_since(stored.version).edges
    unlinked = {member_id for *ends, value in edges or () if not value for member_id in ends}
    remaining = Member.objects.filter(is_deleted=False).only("pk").in_bulk(unlinked)
    if edges is None or len(remaining) < len(unlinked):
        discard_snapshot()


def snapshot_path() -> Path:
    return Path(settings.DATA_DIR) / "network.snapshot"


def _caught_up(held: _Copy | None, changes: Changes) -> _Copy | None:
    version, edges = changes.version, changes.edges
    if held is None or version is None or edges is None:
        return None
    return held._replace(network=_overlaid(held.network, edges), version=version)


def _overlaid(network: Network, edges: list[ValuedEdge]) -> Network:
    return network.changed(_as_edges(edges)) if edges else network


def _start_afresh(viewer_id: int | None) -> Network:
    """From the snapshot if it is of this database, or else from the friendships themselves."""
    global _held
    with _sole_use_of_file():
        stored = _stored()
        changes = changes_since(stored.version if stored else None, viewer_id)
        held, version = _caught_up(stored, changes), changes.version
        if not held:
            # These may be newer than the version. Laying a change over them twice does no harm.
            rows = live_edges().iterator(20_000)
            network = Network.from_edges(_as_edges(rows))
            if version is None:
                _held = None
                return _overlaid(network, changes.own_edges)
            held = _store(network, version)
        _held = held
        return _overlaid(held.network, changes.own_edges)


def _is_due(held: _Copy) -> bool:
    behind = max(held.network.change_count, held.version.number - held.base.number)
    is_old = time.monotonic() - held.since > MAX_AGE_SECONDS
    return behind >= (1 if is_old else MAX_CHANGES)


def _renew(held: _Copy) -> None:
    """Take up the snapshot that another process wrote, or write one. Pages carry on meanwhile."""
    global _held
    try:
        with _sole_use_of_file():
            theirs = _stored() if _file_on_disk() != held.file else None
            renewed = theirs or _store(held.network, held.version)
            if _held and _held.base == held.base:
                _held = renewed
    finally:
        _renewing.release()


def _stored() -> _Copy | None:
    file, loaded = _file_on_disk(), snapshot.load(snapshot_path())
    if not loaded:
        return None
    version = Version(*loaded[1])
    return _Copy(loaded[0], version, version, time.monotonic(), file)


def _store(network: Network, version: Version) -> _Copy:
    try:
        snapshot.save(network, version, snapshot_path())
        stored = _stored()
    except OSError as error:
        logger.warning("The network is kept in this process's own memory: %s", error)
        stored = None
    if stored:
        return stored
    flattened = Network.from_arrays(*network.to_arrays())
    return _Copy(flattened, version, version, time.monotonic(), _file_on_disk())


def _file_on_disk() -> _File:
    try:
        status = snapshot_path().stat()
    except OSError:
        return _File()
    return _File(status.st_ino, status.st_size, status.st_mtime)


@contextmanager
def _sole_use_of_file() -> Iterator[None]:
    """Among threads and processes alike, so that only one does the work of a rebuild."""
    with snapshot_path().with_suffix(".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def _as_edges(rows: Iterable[ValuedEdge]) -> Edges:
    members, friends, trust = columns(rows, 3)
    return Edges(members, friends, trust.astype(np.uint8))
