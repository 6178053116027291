"""Querysets that are turned into SQL once, for the busiest pages.

The ORM takes five to twenty times as long to write a small query as the database takes to answer
it. Preparing keeps the queryset, and so `visible_to`, as the one statement of the rule.
"""

import re
from collections.abc import Callable, Iterable
from copy import copy
from functools import cache
from typing import Any, Generic, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, QuerySet
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")
Ids = TypeVarTuple("Ids")

_SLOT = re.compile(r"<slot (\d+)>")


def prepared(build: Callable[[*Ids], QuerySet[Any, Row]]) -> Callable[[*Ids], list[Row]]:
    """Each argument is an id or a collection of ids. `build` runs once, with stand-ins for them,
    so it may only pass them on to filters, and must not read the clock or the database."""

    @cache
    def statement(count: int) -> _Statement[Row]:
        slots: Any = (RawSQL(f"<slot {n}>", (), BigIntegerField()) for n in range(count))
        return _Statement(build(*slots))

    def run(*arguments: *Ids) -> list[Row]:
        return statement(len(arguments)).run([_written_out(each) for each in arguments])

    return run


def id_list(ids: Iterable[int]) -> RawSQL:
    """For `__in` with hundreds of ids, which the ORM would convert one by one."""
    return RawSQL(_written_out(ids), ())


def _written_out(ids: Any) -> str:
    """The format takes whole numbers and nothing else. No row has the id -1."""
    return ",".join(f"{pk:d}" for pk in (ids if isinstance(ids, Iterable) else [ids])) or "-1"


class _Statement(Generic[Row]):
    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()

    def run(self, values: list[str]) -> list[Row]:
        """Django still runs the query and builds the rows, with a compiler that is done."""
        sql = _SLOT.sub(lambda slot: values[int(slot[1])], self.sql)
        compiler: Any = copy(self.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiler.as_sql = lambda: (sql, self.parameters)
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *args, **options: compiler
        return list(queryset)
