"""What the clients of outside services share: time limits, and leaving a failing service alone."""

import json
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, Self, TypeVar

import httpx
from django.core.cache import cache

from common.backoff import FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS, backoff_seconds
from movies.catalogue.descriptions import FilmDescription

T = TypeVar("T")

MAX_REPLY_BYTES = 30_000_000


class ServiceError(Exception):
    """Says what went wrong in words fit for a page."""

    def __init__(self, message: str, wait: float = FIRST_WAIT_SECONDS) -> None:
        super().__init__(message)
        self.wait = wait


class Service(ABC):
    name: str
    seconds_between_films: float

    def __init__(self, headers: Mapping[str, str], timeout: float) -> None:
        self._timeout = timeout
        self._client = httpx.Client(headers=headers, timeout=timeout)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self._client.close()

    @abstractmethod
    def search(self, query: str) -> list[FilmDescription]:
        """The first page of films that a member might mean."""

    @abstractmethod
    def look_up(self, film: FilmDescription) -> list[FilmDescription]:
        """The films that have this one's id or, if it has none, its title."""

    @classmethod
    def trouble(cls) -> ServiceError | None:
        """The failure after which every process is leaving the service alone, if there is one."""
        message, until = cache.get(f"resting:{cls.name}", ("", 0))
        return ServiceError(message, max(until - time.time(), 0)) if message else None

    def _get(self, url: str, params: Mapping[str, str | int], read: Callable[[Any], T]) -> T | None:
        """What `read` makes of the reply's JSON, or None for a 404."""
        if trouble := self.trouble():
            raise trouble
        try:
            body = self._download(url, params)
            found = None if body is None else read(json.loads(body))
        except httpx.TimeoutException as error:
            raise self._rest("took too long to answer") from error
        except httpx.HTTPError as error:
            raise self._rest("could not be reached") from error
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError) as error:
            raise self._rest("sent a reply that could not be read") from error
        cache.delete(f"failures:{self.name}")
        return found

    def _download(self, url: str, params: Mapping[str, str | int]) -> bytearray | None:
        # httpx times each read, so a reply that trickles in needs a deadline of its own.
        deadline = time.monotonic() + self._timeout
        with self._client.stream("GET", url, params=params) as response:
            if response.status_code == httpx.codes.NOT_FOUND:
                return None
            if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
                asked = response.headers.get("Retry-After", "")
                wait = int(asked) if asked.isdecimal() else 0
                raise self._rest("asked this site to slow down", wait)
            if not response.is_success:
                raise self._rest(f"answered {response.status_code} {response.reason_phrase}")
            body = bytearray()
            for chunk in response.iter_bytes():
                body += chunk
                if time.monotonic() > deadline:
                    raise httpx.ReadTimeout("The deadline passed.")
                if len(body) > MAX_REPLY_BYTES:
                    raise self._rest("sent a reply that was too large")
            return body

    def _rest(self, reason: str, asked_for: int = 0) -> ServiceError:
        failures = cache.get(f"failures:{self.name}", 0) + 1
        cache.set(f"failures:{self.name}", failures, 2 * LONGEST_WAIT_SECONDS)
        seconds = backoff_seconds(failures, asked_for)
        message = f"{self.name} {reason}."
        cache.set(f"resting:{self.name}", (message, time.time() + seconds), seconds)
        return ServiceError(message, seconds)
