"""What each prepared query gains over the plain ORM, and what they gain on whole pages.

python -m benchmarks.prepared [--members N] [--seed S] [--database sqlite|postgresql]
"""

import time
from collections import defaultdict
from collections.abc import Callable
from statistics import median
from typing import Any

from benchmarks.options import database_server, parse_options
from tests.serving import Site

VISITS = 40
PAGES = ["/", "/films/{film}/", "/films/", "/films/?q=film", "/for-you/", "/members/{name}/"]


def compare() -> None:
    """Runs inside the site. Each page is asked for twice in a row, once in each way."""
    from django.test import Client

    from accounts.models import Member
    from common.prepared import Prepared
    from movies.models import Film

    seconds: defaultdict[tuple[str, bool], list[float]] = defaultdict(list)
    prepared_call = Prepared.__call__

    def timed(name: str, is_prepared: bool, action: Callable[..., Any], *arguments: Any) -> Any:
        start = time.perf_counter()
        result = action(*arguments)
        seconds[name, is_prepared].append(time.perf_counter() - start)
        return result

    def call(query: Any, *ids: Any) -> Any:
        if is_prepared:
            return timed(query.name, True, prepared_call, query, *ids)
        return timed(query.name, False, lambda: list(query.build(*ids)))

    Prepared.__call__ = call
    films = Film.objects.order_by("-rating_count")[:VISITS]
    for member, film in zip(Member.objects.order_by("?")[:VISITS], films, strict=False):
        client = Client(headers={"Host": "localhost"})
        client.force_login(member)
        for page in PAGES:
            path = page.format(film=film.pk, name=member.username)
            for is_prepared in (True, False, True, False):
                assert timed(page, is_prepared, client.get, path).status_code == 200
    for name in sorted({name for name, _ in seconds}):
        fast, plain = (1000 * median(seconds[name, each]) for each in (True, False))
        print(f"{name:<52} {plain:6.2f} ms to {fast:6.2f} ms: {1 - fast / plain:4.0%} less")


if __name__ == "__main__":
    options = parse_options(__doc__, members=2_000)
    with database_server(options.database) as server, Site(server) as site:
        folder = site.folder / "set"
        site.run("make_dataset", folder, "--members", options.members, "--seed", options.seed)
        site.run("load_dataset", folder)
        print(site.python("from benchmarks.prepared import compare; compare()"))
