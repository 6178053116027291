"""Apart from `base`, since the command line needs this before any model can be imported."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.core.management import CommandError
from django.db import Error

from common.logs import summary
from filmtrust.database.connections import database_name


@contextmanager
def failing_plainly() -> Iterator[None]:
    """Turns what a person can fix into a CommandError of one line."""
    try:
        yield
    except ValidationError as error:
        raise CommandError(" ".join(error.messages)) from error
    except Error as error:
        raise CommandError(f"{database_name()}: {summary(error)}") from error
    except OSError as error:
        problem = f"{error.filename}: {error.strerror}" if error.filename else summary(error)
        raise CommandError(problem) from error
