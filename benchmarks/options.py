"""What the benchmarks of a running site have in common."""

import argparse
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from tests.postgresql import PostgreSQL


def parse_options(
    description: str, *, members: int, parents: Sequence[argparse.ArgumentParser] = ()
) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description, parents=parents)
    parser.add_argument("--members", type=int, default=members)
    parser.add_argument("--seed", type=int, default=time.time_ns() % 10_000)
    parser.add_argument("--database", choices=["sqlite", "postgresql"], default="sqlite")
    return parser.parse_args()


@contextmanager
def database_server(name: str) -> Iterator[str]:
    """The URL of a throwaway PostgreSQL with its default settings, or nothing for SQLite."""
    if name == "sqlite":
        yield ""
    else:
        with PostgreSQL(durable=True) as server:
            yield server.url
