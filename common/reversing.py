"""Addresses that a page asks for by the dozen, where `reverse` would be a tenth of its time."""

import re
from functools import lru_cache

from django.urls import reverse

_BLANK = "918273645546372819"  # It passes for an id, a user name or a token.
_NEEDS_NO_QUOTING = re.compile(r"[A-Za-z0-9_.-]+")


def url_for(name: str, *arguments: int | str) -> str:
    """The first argument is an id, a user name or a token. One `reverse` serves all of them."""
    kept, filled = [], []
    for position, value in enumerate(arguments):
        if isinstance(value, int) or (position == 0 and _NEEDS_NO_QUOTING.fullmatch(value)):
            filled.append(value)
            value = _BLANK
        kept.append(value)
    return _with_blanks(name, *kept).format(*filled)


@lru_cache(maxsize=4096)
def _with_blanks(name: str, *arguments: str) -> str:
    return reverse(name, args=arguments).replace(_BLANK, "{}")
