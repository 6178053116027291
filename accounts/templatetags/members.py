"""Template tags for members."""

import zlib
from functools import lru_cache
from urllib.parse import urlencode, urlsplit

from django import template
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.double_submit import ACCOUNT_FORMS
from accounts.links import is_loopback
from accounts.models import Member
from common.http import public_url

PALETTES = 12

register = template.Library()


@register.simple_tag
def avatar(member: Member) -> SafeString:
    return _avatar(str(member), member.username)


@lru_cache(maxsize=4096)
def _avatar(name: str, username: str) -> SafeString:
    initials = "".join(word[0] for word in name.split()[:2])
    palette = zlib.crc32(username.encode()) % PALETTES
    return format_html('<span class="avatar p{}" aria-hidden="true">{}</span>', palette, initials)


@register.simple_tag(takes_context=True)
def sign_in_url(context: template.Context) -> str:
    """Leads back to this page, or from an account form to where the visitor was going."""
    login, request = reverse("account_login"), context.get("request")
    if request is None or request.method == "POST" or request.path == "/":
        return login
    on_form = request.path.startswith(ACCOUNT_FORMS)
    back = request.GET.get("next") if on_form else request.get_full_path()
    return f"{login}?{urlencode({'next': back}, safe='/')}" if back else login


@register.inclusion_tag("accounts/link_warning.html")
def link_warning(request: HttpRequest) -> dict[str, object]:
    """Says why, when the links on this page may not open for the people who are given them."""
    site = public_url(request, "/")
    linked, opened = urlsplit(site).netloc, request.get_host()
    return {"is_loopback": is_loopback(site), "linked": linked, "opened": opened}
