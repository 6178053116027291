"""The parts of addresses. Whatever fails to match is a 404 before it reaches a query."""

from django.db.models import BigIntegerField
from django.urls.converters import IntConverter


class IdConverter(IntConverter):
    regex = "[0-9]{1,19}"

    def to_python(self, value: str) -> int:
        if int(value) > BigIntegerField.MAX_BIGINT:
            raise ValueError("No row has so large an id.")
        return int(value)
