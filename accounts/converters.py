from django.urls.converters import StringConverter

from accounts.models import USERNAME_PATTERN


class UsernameConverter(StringConverter):
    regex = USERNAME_PATTERN

    def to_python(self, value: str) -> str:
        return value.lower()
