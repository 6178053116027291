"""The kind of event that members send each other, which the bell asks about on every page."""

from collections.abc import Callable, Collection
from functools import cached_property

from django.db.models import QuerySet

from accounts.models import Member, Viewer
from notifications.kinds import EventKind, Subject
from social.visibility import prepared_for_viewer


class PreparedEventKind(EventKind[Subject]):
    """Its `visible_to` may use only the member's id and blocks."""

    def visible_ids(self, member: Member, ids: Collection[int]) -> list[int]:
        return self._visible_ids(member, ids)

    @cached_property
    def _visible_ids(self) -> Callable[[Viewer, Collection[int]], list[int]]:
        @prepared_for_viewer
        def visible_ids(viewer: Viewer, ids: Collection[int]) -> QuerySet[Subject, int]:
            assert isinstance(viewer, Member)
            return self.subjects(viewer, ids).values_list("pk", flat=True)

        return visible_ids
