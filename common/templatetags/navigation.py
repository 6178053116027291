"""Template tags for links and icons."""

from collections.abc import Iterable
from functools import cache
from typing import Protocol

from django import template
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from common.http import public_url
from common.languages import listed
from common.reversing import url_for

register = template.Library()
register.filter(public_url)
register.simple_tag(url_for)


class HasPage(Protocol):
    def get_absolute_url(self) -> str: ...


@register.filter
def link(thing: HasPage) -> SafeString:
    return format_html('<a href="{}">{}</a>', thing.get_absolute_url(), str(thing))


@register.filter
def links(things: Iterable[HasPage]) -> SafeString:
    return SafeString(listed(map(link, things)))


@register.simple_tag(takes_context=True)
def nav_link(context: template.Context, label: str, url_name: str, *args: int | str) -> SafeString:
    """A link in a menu or a row of tabs, marked when it leads to this page."""
    url = url_for(url_name, *args)
    is_current = url == getattr(context.get("request"), "path", None)
    current = SafeString(' aria-current="page"' if is_current else "")
    return format_html('<a href="{}"{}>{}</a>', url, current, label)


@register.simple_tag(takes_context=True)
def keyed_action(context: template.RequestContext) -> str:
    """This page's address, made different, for the `action` of a form with a key.

    A POST to the very same address would drop the page from the browser's cache, and Back would
    then fetch a form with a new key.
    """
    query = context.request.GET.copy()
    query["sent"] = "1"
    return f"?{query.urlencode()}"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """One of the symbols in icons.svg."""
    symbol = f"{static('img/icons.svg')}#{name}"
    return format_html('<svg class="icon" aria-hidden="true"><use href="{}"/></svg>', symbol)
