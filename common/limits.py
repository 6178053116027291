"""Rate limits, for each member or, when signed out, each client address."""

import time
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.cache import caches
from django.core.exceptions import ValidationError
from django.http import HttpRequest

MINUTE = 60
HOUR = 60 * MINUTE
RATE_LIMITED = "rate_limited"

# A write passes its member, and a page that only reads passes its request.
Client = AbstractBaseUser | HttpRequest


@dataclass(frozen=True)
class Limit:
    what: str
    count: int
    seconds: int
    # Counting in the database costs a write, so frequent things are counted in each process.
    cache: str = "process"

    def allows(self, client: Client) -> bool:
        """Counts this use, and tells whether it is within the limit."""
        if isinstance(client, HttpRequest):
            name = client.user.pk or get_adapter().get_client_ip(client)
        else:
            name = client.pk
        window = int(time.time() // self.seconds)
        key = f"limit:{self.what.replace(' ', '-')}:{name}:{window}"
        used: int = caches[self.cache].get(key, 0)
        if used < self.count:
            caches[self.cache].set(key, used + 1, self.seconds)
        return used < self.count

    def enforce(self, client: Client) -> None:
        if not self.allows(client):
            raise LimitReachedError(self)


class LimitReachedError(ValidationError):
    def __init__(self, limit: Limit) -> None:
        period = {MINUTE: "a minute", HOUR: "an hour"}[limit.seconds]
        message = f"The limit is {limit.count:,} {limit.what} {period}. Try again later."
        super().__init__(message, code=RATE_LIMITED)
        self.limit = limit


WRITES = Limit("changes", 6000, MINUTE)
POSTS = Limit("posts", 300, HOUR, cache="default")
INVITATIONS = Limit("invitations", 100, HOUR, cache="default")
CONFIRMATION_MAILS = Limit("confirmation mails", 5, HOUR, cache="default")
IMPORTS = Limit("imports", 60, HOUR, cache="default")
IMPORT_PREVIEWS = Limit("previews of an import", 60, MINUTE)
EXPORTS = Limit("exports", 60, HOUR, cache="default")
DOWNLOADS = Limit("downloads", 10, HOUR, cache="default")
OUTSIDE_SEARCHES = Limit("outside searches", 30, MINUTE)
TEST_MESSAGES = Limit("test messages", 10, MINUTE)
COSTLY_PAGES = Limit("demanding pages", 1200, MINUTE)
