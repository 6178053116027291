"""Each run is on SQLite or on a PostgreSQL of its own, and says what happened or fails."""

import os
import random
import signal
import subprocess
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from pathlib import Path

from benchmarks.faults.sites import inside, new_site
from benchmarks.faults.traffic import FILMS_FOUGHT_OVER, Traffic, checked_contents
from tests.serving import Site, wait_for


def crowd(postgresql: bool, share: float = 1) -> str:
    """Sixteen clients make every kind of write, and a backup taken meanwhile is consistent."""
    seconds = 180 * share
    with new_site(postgresql) as (site, _), ThreadPoolExecutor(1) as pool:
        traffic = Traffic(site, clients=4)
        films = [int(film) for film in traffic.films[:FILMS_FOUGHT_OVER]]
        site.start()
        with traffic.running():
            arguments = site.url, traffic.spare, films, seconds
            mixing = pool.submit(inside, site, "mixing", "mix", *arguments)
            time.sleep(seconds * 0.8)
            site.run("backup", site.folder / "backup")
            wait([mixing])
        assert "ERROR" not in site.log, site.log
        mixed = mixing.result()
        assert set(traffic.outcomes) == {"reads", "writes"}, traffic.outcomes
        inside(site, "invariants", "check_everything")
        traffic.verify()
        with Site(server="") as copy:
            copy.run("restore", site.folder / "backup")
            checked_contents(copy)
        return f"{traffic}; every invariant holds; {mixed}"


def kills(postgresql: bool) -> str:
    """SIGKILL twenty times under writes: in turn the master alone, and every process."""
    with new_site(postgresql) as (site, _):
        traffic = Traffic(site, clients=8)
        for turn in range(20):
            site.start()
            with traffic.running():
                _wait_for_more(traffic, "writes")
                time.sleep(random.random())
                for child in site.children() if turn % 2 else []:
                    os.kill(child, signal.SIGKILL)
                site.stop(signal.SIGKILL)
            traffic.verify()
        return str(traffic)


def restart(postgresql: bool) -> str:
    """PostgreSQL stops under writes, cleanly and then as in a crash."""
    with new_site(postgresql) as (site, server):
        traffic = Traffic(site, clients=8)
        site.start()
        for mode in ("fast", "immediate"):
            with traffic.running():
                _wait_for_more(traffic, "writes")
                server.stop(mode)
                _wait_for_more(traffic, "error pages")
            assert site.health() == 503
            server.start()
            _assert_recovered(site, traffic)
        return str(traffic)


def full_disk(postgresql: bool) -> str:
    """The disk under the database and the data folder fills under writes, and is then freed."""
    if os.geteuid():
        return "not run: mounting a small disk needs root"
    with _small_disk() as disk, new_site(postgresql, disk) as (site, server):
        traffic = Traffic(site, clients=8)
        site.start()
        with traffic.running():
            _wait_for_more(traffic, "writes")
            with suppress(OSError), (disk / "filler").open("wb", buffering=0) as filler:
                while True:
                    filler.write(bytes(65_536))
            _wait_for_more(traffic, "error pages")
        (disk / "filler").unlink()
        if server and site.health() != 200:
            server.start()  # PostgreSQL stops itself when it cannot write its log.
        _assert_recovered(site, traffic)
        return str(traffic)


def _assert_recovered(site: Site, traffic: Traffic) -> None:
    """Nothing is lost, no request fails any more, and jobs still run."""
    traffic.verify()
    errors = traffic.outcomes["error pages"]
    with traffic.running():
        _wait_for_more(traffic, "writes")
    assert traffic.outcomes["error pages"] == errors, site.log[-5000:]
    job = site.python("from recommend.refitting import *; print(refit_task.enqueue().id)").strip()
    status = f"print(DBTaskResult.objects.get(pk='{job}').status)"
    wait_for(lambda: "SUCCESSFUL" in site.python(status), seconds=120)


def _wait_for_more(traffic: Traffic, outcome: str) -> None:
    target = traffic.outcomes[outcome] + 50
    wait_for(lambda: traffic.outcomes[outcome] >= target, seconds=300)


@contextmanager
def _small_disk() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="filmtrust-disk-") as folder:
        subprocess.run(["mount", "-t", "tmpfs", "-o", "size=256m", "tmpfs", folder], check=True)
        try:
            yield Path(folder)
        finally:
            subprocess.run(["umount", "--lazy", folder], check=True)
