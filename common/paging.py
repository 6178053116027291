"""Paging that never counts the rows, so a page costs the same however long its list is."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import Http404, HttpRequest

T = TypeVar("T")

_PAGE_NUMBER = re.compile(r"[1-9][0-9]{0,5}")


@dataclass
class Page(Generic[T]):
    items: list[T]
    number: int
    has_next: bool

    def __iter__(self) -> Iterator[T]:
        return iter(self.items)

    def __len__(self) -> int:
        return len(self.items)


class PastLastPage(Http404):
    """The list has shrunk, or was never this long. A browser is sent on to its last page."""

    def __init__(self, last_page: int) -> None:
        super().__init__()
        self.last_page = last_page


def page_number(request: HttpRequest) -> int:
    asked = request.GET.get("page") or "1"
    if not _PAGE_NUMBER.fullmatch(asked):
        raise Http404
    return int(asked)


def paginate(
    request: HttpRequest, items: Sequence[T] | QuerySet[Any, T], size: int = 24
) -> Page[T]:
    """The page that `?page=` asks for. Only a page past the end counts the rows."""
    number = page_number(request)
    page = page_of(items, number, size)
    if not page and number > 1:
        count = items.count() if isinstance(items, QuerySet) else len(items)
        raise PastLastPage(min(number - 1, max(1, math.ceil(count / size))))
    return page


def page_of(items: Sequence[T] | QuerySet[Any, T], number: int, size: int) -> Page[T]:
    found = list(items[(number - 1) * size : number * size + 1])
    return Page(found[:size], number, has_next=len(found) > size)
