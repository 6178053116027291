from django.http import HttpRequest

from movies.catalogue.source_settings import shows_tmdb


def tmdb(request: HttpRequest) -> dict[str, bool]:
    """TMDB's terms require its credit on every page that may show its data."""
    uses_tmdb = vars(request)["uses_tmdb"] = shows_tmdb()  # `movies.middleware` reads it.
    return {"uses_tmdb": uses_tmdb}
