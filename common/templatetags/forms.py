"""Template filters for form widgets."""

from collections.abc import Iterable
from html import escape
from typing import Any

from django import template
from django.utils.safestring import SafeString

register = template.Library()


@register.filter
def select_options(groups: Iterable[tuple[Any, list[dict[str, Any]], Any]]) -> SafeString:
    """In Python, as a template would spend half of a page's time on a menu of time zones."""
    return SafeString("".join(_option(each) for _, options, _ in groups for each in options))


def _option(option: dict[str, Any]) -> str:
    value, label = escape(str(option["value"])), escape(str(option["label"]))
    return f'<option value="{value}"{" selected" if option["selected"] else ""}>{label}</option>'
