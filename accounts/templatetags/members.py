"""Template tags for members."""

import zlib
from urllib.parse import urlsplit

from django import template
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.links import is_loopback
from accounts.models import Member
from common.http import public_url

PALETTES = 12

register = template.Library()


@register.simple_tag
def avatar(member: Member) -> SafeString:
    initials = "".join(word[0] for word in str(member).split()[:2])
    palette = zlib.crc32(member.username.encode()) % PALETTES
    return format_html('<span class="avatar p{}" aria-hidden="true">{}</span>', palette, initials)


@register.inclusion_tag("accounts/link_warning.html")
def link_warning(request: HttpRequest) -> dict[str, object]:
    """Says why, when the links on this page may not open for the people who are given them."""
    site = public_url(request, "/")
    linked, opened = urlsplit(site).netloc, request.get_host()
    return {"is_loopback": is_loopback(site), "linked": linked, "opened": opened}
