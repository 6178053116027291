"""Addresses that a page asks for by the dozen. They never change while a process runs."""

from functools import lru_cache

from django.urls import reverse


@lru_cache(maxsize=4096)
def url_for(name: str, *arguments: int | str) -> str:
    return reverse(name, args=arguments)
