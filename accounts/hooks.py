"""Lets the apps above this one add a step to its writes, in the same transaction."""

from django.conf import settings
from django.utils.module_loading import import_string


def run_hook(name: str, *arguments: object) -> None:
    """Calls the function that the `ACCOUNT_HOOKS` setting gives for the name."""
    import_string(settings.ACCOUNT_HOOKS[name])(*arguments)
