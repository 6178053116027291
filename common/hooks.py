"""Lets a higher app add a step to a lower one's write, in the same transaction."""

from django.conf import settings
from django.utils.module_loading import import_string


def run_hook(name: str, *arguments: object) -> None:
    """Calls the function that the `HOOKS` setting gives for the name."""
    import_string(settings.HOOKS[name])(*arguments)
