"""What the clients of outside services share: time limits, and leaving a failing service alone."""

import functools
import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from enum import StrEnum, auto
from typing import Any, Self, TypeVar

import httpx
from django.core.cache import cache
from django.utils.translation import gettext_lazy

from common.backoff import FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS, backoff_seconds

T = TypeVar("T")

MAX_REPLY_BYTES = 30_000_000
# What reading JSON of an unexpected shape raises.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)

# Reading the certificates takes longer than most requests, so it is done once.
_tls_context = functools.cache(httpx.create_ssl_context)


class Fault(StrEnum):
    SLOW = auto()
    UNREACHABLE = auto()
    UNREADABLE = auto()
    TOO_LARGE = auto()
    RATE_LIMITED = auto()
    REFUSED = auto()
    STATUS = auto()


_SENTENCES = {
    Fault.SLOW: gettext_lazy("%(service)s took too long to answer."),
    Fault.UNREACHABLE: gettext_lazy("%(service)s could not be reached."),
    Fault.UNREADABLE: gettext_lazy("%(service)s sent a reply that could not be read."),
    Fault.TOO_LARGE: gettext_lazy("%(service)s sent a reply that was too large."),
    Fault.RATE_LIMITED: gettext_lazy("%(service)s asked this site to slow down."),
    Fault.REFUSED: gettext_lazy("%(service)s does not accept this site’s key."),
    Fault.STATUS: gettext_lazy("%(service)s answered with error %(status)s."),
}


class ServiceError(Exception):
    """Says what went wrong in words fit for a page, and how many seconds to wait."""

    def __init__(self, service: str, fault: Fault, status: int, wait: float) -> None:
        super().__init__(_SENTENCES[fault] % {"service": service, "status": status})
        self.fault, self.wait = fault, wait
        # Whether the same request could succeed later.
        self.may_pass = (
            fault in (Fault.SLOW, Fault.UNREACHABLE, Fault.RATE_LIMITED) or status >= 500
        )
        self.status = status


class Service:
    """A client either works in the background, or answers a member who is waiting.

    A member's client has only a few seconds for all its requests, so its failures say little about
    the service. They rest other members' requests, and never the background work.
    """

    name: str
    seconds_between_requests: float
    background_timeout: float = 20
    member_timeout: float = 4

    def __init__(
        self, headers: Mapping[str, str], params: Mapping[str, str], *, for_member: bool
    ) -> None:
        self.for_member = for_member
        self._client = httpx.Client(headers=headers, verify=_tls_context())
        self._params = params
        self._lane = "members" if for_member else "background"
        self._members_deadline = time.monotonic() + self.member_timeout

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    @classmethod
    def trouble(cls, lane: str = "background") -> ServiceError | None:
        """The failure after which every process is leaving the service alone, if there is one."""
        rests = cache.get_many([cls._key("resting", lane), cls._key("resting", "all")]).values()
        if not rests:
            return None
        until, fault, status = max(rests)
        return ServiceError(cls.name, Fault(fault), status, max(until - time.time(), 0))

    @classmethod
    def forget_trouble(cls) -> None:
        lanes = ("members", "background")
        cache.delete_many([cls._key(k, lane) for k in ("resting", "failures") for lane in lanes])

    @classmethod
    def _key(cls, kind: str, lane: str) -> str:
        return f"{kind}:{cls.__name__}:{lane}"

    def _get(self, url: str, params: Mapping[str, str | int], read: Callable[[Any], T]) -> T | None:
        """What `read` makes of the reply's JSON, or None for a 404."""
        return self._get_bytes(url, params, lambda body: read(json.loads(body)))

    def _get_bytes(
        self, url: str, params: Mapping[str, str | int], read: Callable[[bytearray], T]
    ) -> T | None:
        if trouble := self.trouble(self._lane):
            raise trouble
        if not self.for_member:
            time.sleep(self.seconds_between_requests)
        with self._resting_after_failure():
            body = self._download(url, params)
            return None if body is None else read(body)

    @contextmanager
    def _resting_after_failure(self) -> Iterator[None]:
        try:
            yield
        except httpx.TimeoutException as error:
            raise self._rest(Fault.SLOW) from error
        except httpx.HTTPError as error:
            raise self._rest(Fault.UNREACHABLE) from error
        except UNREADABLE as error:
            raise self._rest(Fault.UNREADABLE) from error
        if cache.has_key(failures := self._key("failures", self._lane)):
            cache.delete(failures)

    def _require_success(self, response: httpx.Response) -> None:
        status = response.status_code
        if status == httpx.codes.TOO_MANY_REQUESTS:
            asked = response.headers.get("Retry-After", "")
            raise self._rest(Fault.RATE_LIMITED, status, int(asked) if asked.isdecimal() else 0)
        if not response.is_success:
            is_refused = status == httpx.codes.UNAUTHORIZED
            raise self._rest(Fault.REFUSED if is_refused else Fault.STATUS, status)

    def _download(self, url: str, params: Mapping[str, str | int]) -> bytearray | None:
        # httpx times each read, so a reply that trickles in needs a deadline of its own.
        now = time.monotonic()
        deadline = self._members_deadline if self.for_member else now + self.background_timeout
        timeout, params = max(deadline - now, 0.01), {**self._params, **params}
        with self._client.stream("GET", url, params=params, timeout=timeout) as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            self._require_success(response)
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The deadline passed.")
                if len(body) > MAX_REPLY_BYTES:
                    raise self._rest(Fault.TOO_LARGE)
            return body

    def _rest(self, fault: Fault, status: int = 0, asked_for: int = 0) -> ServiceError:
        failures = cache.get(self._key("failures", self._lane), 0) + 1
        cache.set(self._key("failures", self._lane), failures, 2 * LONGEST_WAIT_SECONDS)
        seconds = backoff_seconds(failures, asked_for)
        lane = "all" if fault == Fault.RATE_LIMITED else self._lane
        if lane == "members":
            seconds = FIRST_WAIT_SECONDS
        cache.set(self._key("resting", lane), (time.time() + seconds, fault.value, status), seconds)
        return ServiceError(self.name, fault, status, seconds)
