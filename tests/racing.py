"""Runs writes at the same moment, each on a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Barrier

from django.core.exceptions import ValidationError
from django.db import connection


def count_winners(write, arguments):
    """How many of the calls were not refused."""
    start = Barrier(len(arguments))

    def attempt(argument):
        try:
            start.wait()
            write(argument)
        except ValidationError:
            return False
        finally:
            connection.close()
        return True

    with ThreadPoolExecutor(len(arguments)) as pool:
        return sum(pool.map(attempt, arguments))


def elsewhere(action):
    """Runs on a connection of its own."""

    def act():
        with closing(connection):
            return action()

    with ThreadPoolExecutor(1) as pool:
        return pool.submit(act).result()
