"""The parts of addresses. Whatever fails to match is a 404 before it reaches a query."""

from django.urls.converters import IntConverter, StringConverter

from accounts.models import USERNAME_PATTERN


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # As much as a database's integer is sure to hold.


class UsernameConverter(StringConverter):
    regex = USERNAME_PATTERN

    def to_python(self, value: str) -> str:
        return value.lower()
