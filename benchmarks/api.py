"""A film's API call against its page, over HTTP on the real crawl.

FILMTRUST_TEST_DATA=… python -m benchmarks.api [--seed S] [--database sqlite|postgresql]
"""

import os
import random
from pathlib import Path

import numpy as np

from benchmarks.options import database_server, parse_options
from benchmarks.pages import WARM_UP, BenchSite

VISITS = 200


def main() -> None:
    options = parse_options(__doc__, members=0)
    random.seed(options.seed)
    with database_server(options.database) as server, BenchSite(server) as site:
        site.run("load_dataset", Path(os.environ["FILMTRUST_TEST_DATA"], "filmtrust"))
        site.start()
        times = []
        for turn, (session, path, token) in enumerate(site.stage("api", VISITS)["Film"]):
            asked = [(path, {}), (f"/api/v1{path}", {"Authorization": f"Bearer {token}"})]
            # Whichever goes first warms the caches for the other, so they take turns.
            order = -1 if turn % 2 else 1
            times.append([site.seconds_for(session, *each) for each in asked[::order]][::order])
    page, call = np.median(times[WARM_UP:], axis=0)
    print(f"Page {page * 1000:.1f} ms, call {call * 1000:.1f} ms: {call / page:.0%} (<= 60%)")


if __name__ == "__main__":
    main()
