"""Pages over HTTP against `filmtrust serve`, in yardsticks (see yardstick.py).

python -m benchmarks.pages [--members N] [--seed S] [--database sqlite|postgresql]
"""

import json
import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path

import numpy as np

from benchmarks.options import database_server, parse_options
from tests.serving import Site, post

VISITS = 200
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


def measure(site: BenchSite, name: str, visits: list[list[str]], target: str) -> float:
    """The yardstick follows each page, so that both meet the machine in the same state."""
    pairs = [
        (site.seconds_for(key, path), site.seconds_for(key, "/yardstick/")) for key, path in visits
    ]
    pages, yardsticks = np.array(pairs[WARM_UP:]).T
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


def crawl(site: BenchSite) -> None:
    for name, each in site.stage("crawl", VISITS).items():
        measure(site, name, each, "(<= 5)")


def large_site(site: BenchSite) -> None:
    quiet = [measure(site, *page, "(<= 9, 20)") for page in site.stage("films", VISITS).items()]
    pages = site.stage("films", VISITS)
    with others_writing(site):
        for (name, each), before in zip(pages.items(), quiet, strict=True):
            slowdown = measure(site, f"{name}, busy", each, "") / before
            print(f"{'':<38} {slowdown:.2f} times the quiet figure (<= 1.5)")
    for name, each in site.stage("others", VISITS // 5).items():
        measure(site, name, each, "(<= 12)")


def main() -> None:
    options = parse_options(__doc__, members=100_000)
    random.seed(options.seed)
    public = os.environ.get("FILMTRUST_TEST_DATA")
    with ExitStack() as stack:
        server = stack.enter_context(database_server(options.database))
        print(f"The real crawl, on {options.database}")
        if public:
            with BenchSite(server) as site:
                site.run("load_dataset", Path(public, "filmtrust"))
                crawl(site.start())
        else:
            print("Skipped: FILMTRUST_TEST_DATA does not name the folder of public data sets.")
        if options.members:
            print(f"{options.members:,} members, seed {options.seed}, on {options.database}")
            site = stack.enter_context(BenchSite(server))
            data = site.folder / "dataset"
            site.run("make_dataset", data, "--members", options.members, "--seed", options.seed)
            site.run("load_dataset", data)
            if public:
                site.run("load_catalogue", Path(public, "movielens-catalogue"))
            large_site(site.start())


if __name__ == "__main__":
    main()
