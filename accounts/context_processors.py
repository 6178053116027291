from collections.abc import Callable
from functools import cache

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.models import SiteSettings
from common.prepared import prepared


def site_name(request: HttpRequest) -> dict[str, Callable[[], str]]:
    """A function, so that only a page with a header asks the database."""
    return {"site_name": cache(lambda: "".join(_names()))}


@prepared
def _names() -> QuerySet[SiteSettings, str]:
    return SiteSettings.objects.values_list("club_name", flat=True)
