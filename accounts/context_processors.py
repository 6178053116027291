from django.conf import settings
from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import SiteSettings
from common.prepared import prepared

_KNOWN = "_site_name"


def site_name(request: HttpRequest) -> dict[str, str]:
    known = getattr(request, _KNOWN, None)
    return {"site_name": "".join(_names()) if known is None else known}


def remember_site_name(request: HttpRequest, name: str | None) -> None:
    """For a view that has read the name along with something else, to save the query."""
    setattr(request, _KNOWN, name or "")


def sign_on_name(request: HttpRequest) -> dict[str, str]:
    """Empty on a site without single sign-on."""
    return {"sign_on_name": settings.SIGN_ON["name"] if settings.SIGN_ON else ""}


@prepared
def _names() -> QuerySet[SiteSettings, str]:
    return SiteSettings.objects.values_list("club_name", flat=True)
