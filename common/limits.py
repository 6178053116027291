"""Rate limits, for each member or, when signed out, each client address."""

import time
from dataclasses import dataclass

from allauth.account.adapter import get_adapter
from django.contrib.auth.base_user import AbstractBaseUser
from django.core.cache import caches
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from common.languages import number

MINUTE = 60
HOUR = 60 * MINUTE
RATE_LIMITED = "rate_limited"

# A write passes its member, and a page that only reads passes its request.
Client = AbstractBaseUser | HttpRequest


@dataclass(frozen=True)
class Limit:
    what: str  # A plural noun, marked with `gettext_noop`. In English it is also the key.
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
        message = {
            # Translators: "what" is a plural noun, such as "invitations".
            MINUTE: _("The limit is %(count)s %(what)s a minute. Try again later."),
            HOUR: _("The limit is %(count)s %(what)s an hour. Try again later."),
        }[limit.seconds]
        allowed = {"count": number(limit.count), "what": _(limit.what)}
        super().__init__(message % allowed, code=RATE_LIMITED)
        self.limit = limit


WRITES = Limit(gettext_noop("changes"), 6000, MINUTE)
POSTS = Limit(gettext_noop("posts"), 300, HOUR, cache="default")
INVITATIONS = Limit(gettext_noop("invitations"), 100, HOUR, cache="default")
CONFIRMATION_MAILS = Limit(gettext_noop("confirmation mails"), 5, HOUR, cache="default")
IMPORTS = Limit(gettext_noop("imports"), 60, HOUR, cache="default")
IMPORT_PREVIEWS = Limit(gettext_noop("previews of an import"), 60, MINUTE)
EXPORTS = Limit(gettext_noop("exports"), 60, HOUR, cache="default")
DOWNLOADS = Limit(gettext_noop("downloads"), 10, HOUR, cache="default")
OUTSIDE_SEARCHES = Limit(gettext_noop("outside searches"), 30, MINUTE)
TEST_MESSAGES = Limit(gettext_noop("test messages"), 10, MINUTE)
COSTLY_PAGES = Limit(gettext_noop("demanding pages"), 1200, MINUTE)
