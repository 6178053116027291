"""Querysets that are turned into SQL once, for the busiest pages.

The ORM takes five to twenty times as long to write a small query as the database takes to answer
it. Preparing keeps the queryset, and so `visible_to`, as the one statement of the rule. It leans on
Django's private compiler, so use it only where `benchmarks/prepared.py` shows a gain of a fifth.
"""

import re
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, Generic, TypeVar, TypeVarTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import BigIntegerField, QuerySet
from django.db.models.expressions import RawSQL
from django.http import Http404

Row = TypeVar("Row")
Ids = TypeVarTuple("Ids")

_LIST = re.compile(r"<list (\d+)>")
_DATE = re.compile(r"\d{4}-\d\d-\d\d")


class Prepared(Generic[Row, *Ids]):
    """Each argument is a number, text, a day, a moment or a collection of ids. `build` runs once,
    with stand-ins: it may only pass them to filters, and must not read the clock or the database.
    """

    def __init__(self, build: Callable[[*Ids], QuerySet[Any, Row]]) -> None:
        self.build, self.name = build, f"{build.__module__}.{build.__name__}"
        self._statement: _Statement[Row] | None = None

    def __call__(self, *arguments: *Ids) -> list[Row]:
        if self._statement is None:
            values: tuple[object, ...] = arguments
            stand_ins: Any = (_stand_in(*numbered) for numbered in enumerate(values))
            self._statement = _Statement(self.build(*stand_ins))
        return self._statement.run(arguments)


prepared = Prepared


def first_or_404(rows: list[Row]) -> Row:
    if not rows:
        raise Http404
    return rows[0]


def id_list(ids: Iterable[int]) -> RawSQL:
    """For `__in` with hundreds of ids, which the ORM would convert one by one."""
    return RawSQL(_written_out(ids), ())


def _written_out(ids: Iterable[int]) -> str:
    """No text that a caller chose can reach the SQL. No row has the id -1."""
    return ",".join(f"{pk:d}" for pk in ids) or "-1"


@dataclass(frozen=True)
class _Parameter:
    position: int

    def value_among(self, arguments: tuple[Any, ...]) -> Any:
        value = arguments[self.position]
        operations = connections[DEFAULT_DB_ALIAS].ops
        if isinstance(value, datetime):
            return operations.adapt_datetimefield_value(value)
        return operations.adapt_datefield_value(value) if isinstance(value, date) else value


class _Constant(RawSQL):
    def get_group_by_cols(self) -> list[Any]:
        """Django would group by it, and PostgreSQL takes a number there for a column's position."""
        return []


def _stand_in(position: int, argument: object) -> RawSQL:
    """A single value stays out of the SQL, so that SQLite can use its plan again."""
    if isinstance(argument, Iterable) and not isinstance(argument, str):
        return _Constant(f"<list {position}>", (), BigIntegerField())
    return _Constant("%s", [_Parameter(position)], BigIntegerField())


class _Statement(Generic[Row]):
    def __init__(self, queryset: QuerySet[Any, Row]) -> None:
        self.queryset = queryset
        self.compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        self.sql, self.parameters = self.compiler.as_sql()
        if any(_DATE.match(str(parameter)) for parameter in self.parameters):
            raise TypeError("A prepared query would keep this date for ever. Pass it in instead.")

    def run(self, arguments: tuple[Any, ...]) -> list[Row]:
        """Django still runs the query and builds the rows, with a compiler that is done."""
        sql = _LIST.sub(lambda found: _written_out(arguments[int(found[1])]), self.sql)
        parameters = [
            each.value_among(arguments) if isinstance(each, _Parameter) else each
            for each in self.parameters
        ]
        compiler: Any = copy(self.compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]  # Each thread has its own.
        compiler.as_sql = lambda: (sql, parameters)
        queryset: Any = self.queryset.all()
        queryset.query.get_compiler = lambda *args, **options: compiler
        return list(queryset)
