from django.http import HttpRequest

from notifications.inbox import has_unread


def bell(request: HttpRequest) -> dict[str, bool]:
    member = getattr(request, "user", None)
    is_signed_in = member is not None and member.is_authenticated
    return {"has_unread": bool(member and is_signed_in and has_unread(member))}
