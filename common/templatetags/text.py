"""Template filters for members' text."""

from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape
from django.utils.safestring import SafeString

from common.languages import listed
from common.text import plain_text, render_markdown

register = template.Library()
register.filter("markdown", render_markdown)
register.filter(plain_text)


@register.filter("listed", needs_autoescape=True)
def listed_safely(things: Iterable[object], autoescape: bool = True) -> SafeString:
    return SafeString(listed(map(conditional_escape, things) if autoescape else things))
