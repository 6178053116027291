"""Pages over HTTP against `filmtrust serve`, in yardsticks (see yardstick.py).

python -m benchmarks.pages [--members N] [--seed S] [--database sqlite|postgresql]
                           [--site FOLDER] [--visits N] [--only SCENE …] [--cpu]
"""

import argparse
import json
import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import numpy as np

from benchmarks.in_process import InProcess
from benchmarks.options import database_server, parse_options
from tests.serving import Site, post

# Each scene of staging.py, with its target.
SCENES = {
    "most_rated": "<= 3.5",
    "middling": "<= 2.5",
    "typical": "<= 4",
    "extremes": "<= 10",
    "typos": "p95 <= 8",
    "clubs": "<= 8",
    "films": "<= 9",
    "others": "<= 8",
}
CHANGES_A_SECOND = 10
WARM_UP = 8  # Each of the server's threads opens its own connection to the database.


class BenchSite(Site):
    def command(self, *arguments: object) -> list[str]:
        return [sys.executable, "-m", "benchmarks.yardstick", *map(str, arguments)]

    def stage(self, scene: str, visits: int) -> dict[str, list[list[str]]]:
        stage = f"Stage({random.getrandbits(32)}, {visits + WARM_UP})"
        imports = "import json; from benchmarks.staging import Stage"
        return json.loads(self.python(f"{imports}; print(json.dumps({stage}.{scene}()))"))

    def seconds_for(self, session: str, path: str, headers: dict[str, str] | None = None) -> float:
        """With the standard library's client, whose own small cost does not pad the yardstick."""
        with closing(HTTPConnection("127.0.0.1", self.port)) as connection:
            start = time.perf_counter()
            connection.request("GET", path, headers=headers or {"Cookie": f"sessionid={session}"})
            response = connection.getresponse()
            response.read()
            assert response.status == 200, f"{path}: {response.status}"
            return time.perf_counter() - start


def measure(site: BenchSite | InProcess, name: str, visits: list[list[str]], target: str) -> float:
    """The yardstick follows each page, so that both meet the machine in the same state."""

    def pair(key: str, path: str, token: str = "") -> tuple[float, float]:
        headers = {"Authorization": f"Bearer {token}"} if token else None
        return site.seconds_for(key, path, headers), site.seconds_for(key, "/yardstick/")

    pages, yardsticks = np.array([pair(*visit) for visit in visits][WARM_UP:]).T
    yardstick, (median, p95) = np.median(yardsticks), np.percentile(pages, [50, 95])
    print(
        f"{name:<38} median {median / yardstick:5.1f}  p95 {p95 / yardstick:5.1f}  {target:<10}"
        f" ({median * 1000:5.1f} ms; yardstick {yardstick * 1000:.2f} ms)",
        flush=True,
    )
    return median


@contextmanager
def others_writing(site: BenchSite) -> Iterator[None]:
    """Changes of trust and of ratings by turns, until the block ends."""
    # A connection left open would be idle just long enough for the server to close it mid-request.
    visitor = partial(site.visitor, headers={"Connection": "close"})
    writers = [
        (visitor(cookies={"sessionid": key, "csrftoken": "c" * 32}), friend)
        for key, friend in site.stage("writers", 40)["writers"]
    ]
    done, start = threading.Event(), time.monotonic()

    def write() -> int:
        for turn in count(1):
            client, friend = random.choice(writers)
            if turn % 2:
                response = post(client, f"{friend}trust/", trust=random.randint(1, 10))
            else:
                path = f"/films/{random.randint(1, 100)}/rate/"
                response = post(client, path, stars=random.randint(1, 8) / 2)
            assert response.status_code == 302, response
            if done.wait(start + turn / CHANGES_A_SECOND - time.monotonic()):
                break
        return turn

    with ThreadPoolExecutor(1) as pool:
        writing = pool.submit(write)
        try:
            yield
        finally:
            done.set()
    changes = writing.result()  # Raises if the writer failed, which would leave the site quiet.
    rate = changes / (time.monotonic() - start)
    print(f"Others made {changes:,} changes, {rate:.1f} a second (aim: {CHANGES_A_SECOND})")


def while_busy(site: BenchSite, visits: int) -> None:
    def film_pages() -> dict[str, list[list[str]]]:
        return site.stage("most_rated", visits) | site.stage("films", visits)

    quiet = [measure(site, *page, "") for page in film_pages().items()]
    pages = film_pages()
    with others_writing(site):
        for (name, each), before in zip(pages.items(), quiet, strict=True):
            slowdown = measure(site, f"{name}, busy", each, "") / before
            print(f"{'':<38} {slowdown:.2f} times the quiet figure (<= 1.5)")


def crawl(server: str, visits: int) -> None:
    print("The real crawl")
    if public := os.environ.get("FILMTRUST_TEST_DATA"):
        with BenchSite(server) as site:
            site.run("load_dataset", Path(public, "filmtrust"))
            measure(site, "Film page", site.start().stage("crawl", visits)["Film page"], "<= 5")
    else:
        print("Skipped: FILMTRUST_TEST_DATA does not name the folder of public data sets.")


def fill(site: BenchSite, members: int, seed: int) -> None:
    print(f"Making a site of {members:,} members", flush=True)
    data = site.folder / "dataset"
    site.run("make_dataset", data, "--members", members, "--seed", seed)
    site.run("load_dataset", data)
    if public := os.environ.get("FILMTRUST_TEST_DATA"):
        site.run("load_catalogue", Path(public, "movielens-catalogue"))


def parse() -> argparse.Namespace:
    parser, everything = argparse.ArgumentParser(add_help=False), ["crawl", *SCENES, "busy"]
    parser.add_argument("--site", type=Path, help="a data folder to make once, keep and write to")
    parser.add_argument("--visits", type=int, default=60, help="to each page")
    parser.add_argument("--only", nargs="+", choices=everything, default=everything)
    parser.add_argument("--cpu", action="store_true", help="CPU time in one process, not HTTP")
    options = parse_options(__doc__, members=100_000, parents=[parser])
    if options.site and options.database != "sqlite":
        parser.error("--site keeps only a SQLite site.")
    return options


def main() -> None:
    options = parse()
    random.seed(options.seed)
    print(f"Seed {options.seed}, on {options.database}")
    kept = {"FILMTRUST_DATA_DIR": str(options.site.resolve())} if options.site else {}
    with database_server(options.database) as server, BenchSite(server, **kept) as site:
        if "crawl" in options.only and not options.cpu:
            crawl(server, options.visits)
        if not options.members or options.only == ["crawl"]:
            return
        if not (site.data_dir / "filmtrust.sqlite3").exists():
            fill(site, options.members, options.seed)
        timed = InProcess(site.environment, WARM_UP) if options.cpu else site.start()
        for scene in filter(options.only.__contains__, SCENES):
            for name, visits in timed.stage(scene, options.visits).items():
                measure(timed, name, visits, SCENES[scene])
        if "busy" in options.only and not options.cpu:
            while_busy(site, options.visits)


if __name__ == "__main__":
    main()
