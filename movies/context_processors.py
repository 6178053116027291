from django.conf import settings
from django.http import HttpRequest


def tmdb(request: HttpRequest) -> dict[str, bool]:
    """TMDB's terms require its credit on every page that may show its data."""
    return {"uses_tmdb": bool(settings.TMDB_TOKEN)}
