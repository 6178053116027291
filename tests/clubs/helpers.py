import pytest
from django.core.exceptions import ValidationError

from accounts.models import Member
from notifications.inbox import notifications, visible_event_ids


def refusal(write, *arguments, **options):
    with pytest.raises(ValidationError) as refused:
        write(*arguments, **options)
    return refused.value.code


def fresh(member):
    """A member remembers their blocks for one request."""
    return Member.objects.get(pk=member.pk)


def news(member):
    """The kinds of event that have reached the member's bell since the last look."""
    found = notifications(member, visible_event_ids(fresh(member), unread=True))
    member.events.update(is_read=True)
    return sorted(each.kind.name for each in found)
