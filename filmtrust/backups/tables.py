"""Copies every model's rows between databases of either kind, a batch at a time."""

from collections.abc import Iterator
from typing import Any

from django.apps import apps
from django.db import connection, connections, models

from common.batching import batched
from common.bulk import indexed_afterwards, reset_sequences

# Sessions are signed with one site's secret key. Migrating makes the other two apps' rows.
LEFT_OUT = ("sessions", "auth", "contenttypes")
ROWS_PER_BATCH = 250
# Both databases take these as Python has them. Most values are of these kinds.
_PLAIN = (models.IntegerField, models.BooleanField, models.CharField, models.TextField)

Table = type[models.Model]


def tables() -> list[Table]:
    """Each comes after those that it refers to, which keeps checking foreign keys cheap."""
    seen: set[Table] = set()

    def visit(table: Table) -> Iterator[Table]:
        if table not in seen and table._meta.app_label not in LEFT_OUT and not table._meta.proxy:
            seen.add(table)
            for field in table._meta.local_concrete_fields:
                if isinstance(field, models.ForeignKey):
                    yield from visit(field.target_field.model)
            yield table

    return [found for table in apps.get_models(include_auto_created=True) for found in visit(table)]


def replace_rows(source: str) -> None:
    """Fills the default database from the connection named `source`. Needs a transaction."""
    with connection.cursor() as cursor:
        for table in reversed(tables()):
            cursor.execute(f"DELETE FROM {connection.ops.quote_name(table._meta.db_table)}")
    for table in tables():
        _copy(table, source)
    reset_sequences(tables())


def _copy(table: Table, source: str) -> None:
    """In SQL, since `bulk_create` is slower and would stamp `auto_now` fields afresh."""
    quote = connection.ops.quote_name
    fields = [field for field in table._meta.local_concrete_fields if not field.generated]
    # Bound once: `connection` is a proxy, too slow to go through for each value.
    target = connections[connection.alias]
    special = [(place, field) for place, field in enumerate(fields) if not _is_plain(field)]
    columns = ", ".join(quote(str(field.column)) for field in fields)
    insert = f"INSERT INTO {quote(table._meta.db_table)} ({columns}) VALUES "
    blanks = f"({', '.join(['%s'] * len(fields))})"
    holds_files = any(isinstance(field, models.BinaryField) for field in fields)
    size = 1 if holds_files else ROWS_PER_BATCH
    stored = table._base_manager.using(source).order_by("pk")
    rows = stored.values_list(*(field.attname for field in fields)).iterator(size)
    with indexed_afterwards(table._meta.db_table), connection.cursor() as cursor:
        for batch in batched(rows, size):
            values = [value for row in batch for value in row]
            for place, field in special:
                column = slice(place, None, len(fields))
                values[column] = [field.get_db_prep_save(v, target) for v in values[column]]
            cursor.execute(insert + ", ".join([blanks] * len(batch)), values)


def _is_plain(field: "models.Field[Any, Any]") -> bool:
    return isinstance(field.target_field if isinstance(field, models.ForeignKey) else field, _PLAIN)
