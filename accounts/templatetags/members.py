"""Template tags for members."""

import zlib

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models import Member

PALETTES = 12

register = template.Library()


@register.simple_tag
def avatar(member: Member) -> SafeString:
    initials = "".join(word[0] for word in str(member).split()[:2])
    palette = zlib.crc32(member.username.encode()) % PALETTES
    return format_html('<span class="avatar p{}" aria-hidden="true">{}</span>', palette, initials)
