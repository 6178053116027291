"""Writes to a member's connections with media servers."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.models import Member
from common.validation import TextRule
from connect.credentials import issue_credential
from connect.models import MediaServer

Outcome = MediaServer.Outcome

USER_NAME = TextRule(gettext_lazy("A user name"), 100, required=True, one_line=True)
# Plex reports a stop just after each finish, which must not hide what became of the film.
FINISHES = (Outcome.LOGGED, Outcome.REPEATED, Outcome.UNKNOWN_FILM)
ROUTINE = (Outcome.UNFINISHED, Outcome.NOT_A_FILM, Outcome.OTHER_USER)
FINISH_SHOWN_FOR = timedelta(days=1)


def servers_of(member: Member) -> QuerySet[MediaServer]:
    return MediaServer.objects.filter(member=member)


def connect_server(
    member: Member, kind: str, user_name: str, *, only_me: bool = True, key: str = ""
) -> str:
    """Returns the secret of its address."""
    if kind not in MediaServer.Kind.values:
        raise ValidationError(_("Choose Jellyfin or Plex."), code="unknown_server")
    fields = {"kind": kind, "user_name": USER_NAME.clean(user_name), "only_me": only_me}
    return issue_credential(MediaServer, member, fields, key=key)


def set_server_privacy(member: Member, server_id: int, *, only_me: bool) -> None:
    """For the viewings to come."""
    servers_of(member).filter(pk=server_id).update(only_me=only_me)


def revoke_server(member: Member, server_id: int) -> None:
    servers_of(member).filter(pk=server_id).delete()


def note_outcome(server: MediaServer, outcome: Outcome) -> None:
    """Keeps what the settings page says of the server."""
    now = timezone.now()
    is_recent = server.last_used_at and now - server.last_used_at < FINISH_SHOWN_FOR
    if is_recent and server.last_outcome in FINISHES and outcome in ROUTINE:
        return
    # A server can report progress every second, which must not cost a write each time.
    if outcome == server.last_outcome and outcome != Outcome.LOGGED:
        server.note_use()
    else:
        MediaServer.objects.filter(pk=server.pk).update(last_outcome=outcome, last_used_at=now)
