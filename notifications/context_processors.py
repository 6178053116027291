from django.http import HttpRequest

from notifications.inbox import visible_event_ids


def bell(request: HttpRequest) -> dict[str, bool]:
    member = getattr(request, "user", None)
    is_signed_in = member is not None and member.is_authenticated
    return {"has_unread": bool(member and is_signed_in and visible_event_ids(member, unread=True))}
