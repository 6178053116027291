"""Lists, a page at a time."""

from collections.abc import Sequence
from typing import Any, Generic, Self, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path
from pydantic import BaseModel, Field

from common.http import public_url
from common.paging import Page, page_of

Row = TypeVar("Row")
Item = TypeVar("Item")


class Paging(BaseModel):
    page: int = Field(1, ge=1, le=999_999)
    page_size: int = Field(50, ge=1, le=200, description="From 1 to 200. The default is 50.")

    def of(self, rows: Sequence[Row] | QuerySet[Any, Row]) -> Page[Row]:
        return page_of(rows, self.page, self.page_size)


class Paged(BaseModel, Generic[Item]):
    items: list[Item]
    next: str | None = Field(description="The address of the next page, if there is one.")

    @classmethod
    def model_parametrized_name(cls, params: tuple[Any, ...]) -> str:
        return f"{params[0].__name__}Page"

    @classmethod
    def of(cls, request: HttpRequest, page: Page[Any], items: list[Item]) -> Self:
        query = request.GET.copy()
        query["page"] = str(page.number + 1)
        following = f"{escape_uri_path(request.path)}?{query.urlencode()}"
        return cls(items=items, next=public_url(request, following) if page.has_next else None)
