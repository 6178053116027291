"""Which language each reader gets."""

from django.conf import settings
from django.core.cache import caches
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import get_supported_language_variant
from django.utils.translation import gettext as _
from django.utils.translation.trans_real import parse_accept_lang_header

from accounts.models import Member, SiteSettings

SITE_LANGUAGE = "site-language"
_RECHECK_SECONDS = 60  # How long the other processes take to notice a change.


def language_for_page(request: HttpRequest) -> str:
    chosen = request.user.language if request.user.is_authenticated else ""
    return chosen or _browser_language(request) or site_language()


def language_for_mail(member: Member | None) -> str:
    """A chat has no one reader, and takes the site's language."""
    return (member.language if member else "") or site_language()


def site_language() -> str:
    return str(caches["process"].get_or_set(SITE_LANGUAGE, _stored_language, _RECHECK_SECONDS))


def forget_site_language() -> None:
    caches["process"].delete(SITE_LANGUAGE)


def clean_language(language: str) -> str:
    if language and language not in dict(settings.LANGUAGES):
        raise ValidationError(_("The site doesn’t speak that language."), code="unknown_language")
    return language


def _stored_language() -> str:
    return SiteSettings.current().language


def _browser_language(request: HttpRequest) -> str:
    """Django's own choice can't be used: it never says that the browser asked for none of ours."""
    for language, quality in parse_accept_lang_header(request.headers.get("Accept-Language", "")):
        try:
            if quality:
                return get_supported_language_variant(language)
        except LookupError:
            continue
    return ""
