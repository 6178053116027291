from django.core.cache import caches

from accounts.languages import SITE_LANGUAGE
from movies.catalogue.source_settings import SHOWS_TMDB


def reset_process_cache():
    caches["process"].clear()
    # Pages ask again every few seconds, which would make counts of queries vary.
    caches["process"].set_many({SHOWS_TMDB: False, SITE_LANGUAGE: "en"}, timeout=None)
