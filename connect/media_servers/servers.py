"""Writes to a member's connections with media servers."""

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from common.validation import TextRule
from connect.credentials import issue_credential
from connect.models import MediaServer

USER_NAME = TextRule("A user name", 100, required=True, one_line=True)


def servers_of(member: Member) -> QuerySet[MediaServer]:
    return MediaServer.objects.filter(member=member)


def connect_server(
    member: Member, kind: str, user_name: str, *, only_me: bool = True, key: str = ""
) -> str:
    """Returns the secret of its address."""
    if kind not in MediaServer.Kind.values:
        raise ValidationError("Choose Jellyfin or Plex.", code="unknown_server")
    fields = {"kind": kind, "user_name": USER_NAME.clean(user_name), "only_me": only_me}
    return issue_credential(MediaServer, member, fields, key=key)


def set_server_privacy(member: Member, server_id: int, *, only_me: bool) -> None:
    """For the viewings to come."""
    servers_of(member).filter(pk=server_id).update(only_me=only_me)


def revoke_server(member: Member, server_id: int) -> None:
    servers_of(member).filter(pk=server_id).delete()


def note_outcome(server: MediaServer, outcome: MediaServer.Outcome) -> None:
    """A server can report progress every second, which must not cost a write each time."""
    if outcome == server.last_outcome and outcome != MediaServer.Outcome.LOGGED:
        server.note_use()
    else:
        row = MediaServer.objects.filter(pk=server.pk)
        row.update(last_outcome=outcome, last_used_at=timezone.now())
