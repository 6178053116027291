"""The kinds of event. Each app declares its own in its `events` module."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, TypeVar

from django.db.models import Model, QuerySet
from django.utils.module_loading import autodiscover_modules

from accounts.models import Member
from notifications.topics import Topic

Subject = TypeVar("Subject", bound=Model)

_DECLARED: dict[str, "EventKind[Any]"] = {}


@dataclass(frozen=True)
class EventKind(Generic[Subject]):
    """An event is shown only while its reader may see its subject, so it obeys blocks and
    only-me entries like any other read, and goes when the subject is deleted."""

    name: str  # It is stored, so it never changes.
    model: type[Subject]
    visible_to: Callable[[Member], QuerySet[Subject]]
    actor: Callable[[Subject], Member | None]
    template: str  # One sentence, from the `subject`.
    topic: Topic
    mail_details: str = ""  # A text template that follows the sentence, in place of its link.

    def __post_init__(self) -> None:
        _DECLARED[self.name] = self

    def subjects(self, member: Member, ids: Collection[int]) -> QuerySet[Subject]:
        return self.visible_to(member).filter(pk__in=ids)

    def visible_ids(self, member: Member, ids: Collection[int]) -> list[int]:
        return list(self.subjects(member, ids).values_list("pk", flat=True))


@cache
def event_kinds() -> dict[str, EventKind[Any]]:
    autodiscover_modules("events")
    return _DECLARED
