"""Addresses that a page asks for by the dozen, where `reverse` would be a tenth of its time."""

from functools import lru_cache

from django.urls import reverse

_ANY_ID = 918_273_645_546_372_819


def url_for(name: str, *arguments: int | str) -> str:
    if arguments and isinstance(last := arguments[-1], int):
        before, _, after = _reverse(name, *arguments[:-1], _ANY_ID).rpartition(str(_ANY_ID))
        return f"{before}{last}{after}"
    return _reverse(name, *arguments)


@lru_cache(maxsize=4096)
def _reverse(name: str, *arguments: int | str) -> str:
    return reverse(name, args=arguments)
