"""Keeps trust values and secret links out of logs and stored errors."""

import logging
import re
import traceback

from django.core.exceptions import DisallowedHost

# Set-up, invitation and reset links end in a long token, and `?next=` can carry one.
SECRETS_IN_ADDRESSES = re.compile(r"(?<=/)[\w:-]{16,}|(?<=\S\?)\S+")


def summary(error: BaseException) -> str:
    """The first line alone: PostgreSQL goes on to quote the statement and the failing row."""
    return str(error).strip().partition("\n")[0]


def discreet_traceback(error: BaseException) -> str:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    earlier = f"{discreet_traceback(cause)}\nwhich led to:\n" if cause else ""
    frames = "".join(traceback.format_tb(error.__traceback__))
    return f"{earlier}Traceback:\n{frames}{type(error).__name__}: {summary(error)}"


class DiscreetFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        message = SECRETS_IN_ADDRESSES.sub("…", record.getMessage().partition("\n")[0])
        error = record.exc_info[1] if record.exc_info else None
        if isinstance(error, DisallowedHost):
            # Every scanner causes one, and Django advises a setting that operators do not have.
            message, error = f"{message.partition(' You may')[0]} See FILMTRUST_URL.", None
        line = f"{self.formatTime(record)} {record.levelname} {record.name}: {message}"
        return f"{line}\n{discreet_traceback(error)}" if error else line
