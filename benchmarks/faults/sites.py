from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from tests.postgresql import PostgreSQL
from tests.serving import Site


@contextmanager
def new_site(
    postgresql: bool, disk: Path | None = None
) -> Iterator[tuple[Site, PostgreSQL | None]]:
    """On SQLite, or on a PostgreSQL server of its own that can be stopped under it."""
    with ExitStack() as stack:
        server = stack.enter_context(PostgreSQL(durable=True, parent=disk)) if postgresql else None
        where = {"FILMTRUST_DATA_DIR": str(disk / "data")} if disk else {}
        yield stack.enter_context(Site(server.url if server else "", **where)), server


def inside(site: Site, module: str, function: str, *arguments: object) -> str:
    """Calls a function of this package in a process of the site, and returns its result as text."""
    call = f"print({function}(*{arguments!r}))"
    return site.python(f"from benchmarks.faults.{module} import {function}; {call}").strip()
