"""Writing very many rows, where `bulk_create` would spend its time building model instances."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from typing import Any

from django.core.management.color import no_style
from django.db import connection
from django.db.models import Model

from common.batching import batched

PARAMETERS_AT_ONCE = 30_000  # SQLite allows 32,766
# The rows that foreign keys point to must stay cached: finding them in a long log is slow.
SQLITE_CACHE_KILOBYTES = 400_000

# For a table: the statement that drops each plain index or foreign key, and the one that adds it.
_REBUILDABLE = {
    "sqlite": """
        SELECT 'DROP INDEX "' || name || '"', sql FROM sqlite_master
        WHERE type = 'index' AND sql LIKE 'CREATE INDEX%%' AND tbl_name = %(table)s
    """,
    "postgresql": """
        SELECT 'DROP INDEX ' || indexrelid::regclass, pg_get_indexdef(indexrelid) FROM pg_index
        WHERE NOT indisunique AND indrelid = %(table)s::regclass
        UNION ALL
        SELECT alteration || ' DROP CONSTRAINT ' || name,
            alteration || ' ADD CONSTRAINT ' || name || ' ' || pg_get_constraintdef(oid)
        FROM pg_constraint, concat('ALTER TABLE ', conrelid::regclass) alteration,
            quote_ident(conname) name
        WHERE contype = 'f' AND conrelid = %(table)s::regclass
    """,
}


def insert_rows(template: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """`append_rows` for a table that nobody is reading. Needs a transaction."""
    with indexed_afterwards(template._meta.db_table):
        append_rows(template, names, rows)


def append_rows(template: Model, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    """Store copies of an unsaved instance that differ in the named fields."""
    meta, quote = template._meta, connection.ops.quote_name
    fields = {field.name: field for field in meta.concrete_fields}
    varying: list[Any] = [fields.pop(name) for name in names]
    fixed = [field for field in fields.values() if not field.primary_key]
    constants = [f.get_db_prep_save(getattr(template, f.attname), connection) for f in fixed]
    columns = ", ".join(quote(str(field.column)) for field in (*fixed, *varying))
    # Both databases call the columns of a VALUES list column1, column2 and so on.
    given = [f"CAST(column{n} AS {f.cast_db_type(connection)})" for n, f in enumerate(varying, 1)]
    selected = ", ".join(["%s"] * len(fixed) + given)
    start = f"INSERT INTO {quote(meta.db_table)} ({columns}) SELECT {selected}"
    one_row = f"({','.join(['%s'] * len(varying))})"

    with connection.cursor() as cursor:
        for batch in batched(rows, PARAMETERS_AT_ONCE // len(varying)):
            values = ",".join([one_row] * len(batch))
            parameters = [*constants, *chain.from_iterable(batch)]
            cursor.execute(f"{start} FROM (VALUES {values}) batch", parameters)


def reset_sequences(models: Sequence[type[Model]]) -> None:
    """After rows were stored with their own ids, so that the next new row gets a free one."""
    numbered = [model for model in models if model._default_manager.filter(pk__gt=0).exists()]
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), numbered):
            cursor.execute(statement)


def update_statistics() -> None:
    """PostgreSQL plans badly for tables that it has not looked at since they were filled."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("VACUUM ANALYZE")


@contextmanager
def indexed_afterwards(table: str) -> Iterator[None]:
    """One sort is much faster than a row at a time. On failure, the rollback restores them."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            connection.check_constraints()  # A table with checks pending can't be altered.
        else:
            cursor.execute(f"PRAGMA cache_size = -{SQLITE_CACHE_KILOBYTES}")
        cursor.execute(_REBUILDABLE[connection.vendor], {"table": table})
        statements = cursor.fetchall()
        for drop, _ in statements:
            cursor.execute(drop)
        yield
        for _, add in statements:
            cursor.execute(add)
