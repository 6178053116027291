"""Rate limits, for each member or, when signed out, each client address."""

import time
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.core.cache import caches
from django.http import HttpRequest

MINUTE = 60
HOUR = 60 * MINUTE


@dataclass(frozen=True)
class Limit:
    what: str
    count: int
    seconds: int
    # Counting in the database costs a write, so frequent things are counted in each process.
    cache: str = "process"

    def allows(self, request: HttpRequest) -> bool:
        """Counts this request, and tells whether it is within the limit."""
        client = request.user.pk or get_adapter().get_client_ip(request)
        window = int(time.time() // self.seconds)
        key = f"limit:{self.what.replace(' ', '-')}:{client}:{window}"
        used: int = caches[self.cache].get(key, 0)
        if used < self.count:
            caches[self.cache].set(key, used + 1, self.seconds)
        return used < self.count

    def enforce(self, request: HttpRequest) -> None:
        if not self.allows(request):
            raise LimitReachedError(self)


class LimitReachedError(Exception):
    def __init__(self, limit: Limit) -> None:
        period = {MINUTE: "a minute", HOUR: "an hour"}[limit.seconds]
        super().__init__(f"The limit is {limit.count:,} {limit.what} {period}. Try again later.")
        self.limit = limit


WRITES = Limit("changes", 6000, MINUTE)
POSTS = Limit("posts", 300, HOUR, cache="default")
INVITATIONS = Limit("invitations", 100, HOUR, cache="default")
IMPORTS = Limit("imports", 60, HOUR, cache="default")
IMPORT_PREVIEWS = Limit("previews of an import", 60, MINUTE)
EXPORTS = Limit("exports", 60, HOUR, cache="default")
OUTSIDE_SEARCHES = Limit("outside searches", 30, MINUTE)
COSTLY_PAGES = Limit("demanding pages", 1200, MINUTE)
