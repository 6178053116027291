"""The record of what staff have done, and the news of it."""

from django.db.models import QuerySet

from accounts.models import Member
from filmtrust.events import MODERATED, REPORT_SETTLED
from filmtrust.moderation.models import Action, Report
from notifications.writes import notify

# A suspended member is told when they try to sign in. A dismissed report stays unknown to them.
_UNANNOUNCED = (Action.Kind.DISMISS, Action.Kind.SUSPEND)


def record(
    moderator: Member | None,
    kind: Action.Kind,
    member: Member | None = None,
    *,
    settles: QuerySet[Report] | None = None,
    **details: str,
) -> Action:
    """Call it in the action's transaction. It closes the reports, and tells those concerned."""
    action = Action.objects.create(moderator=moderator, kind=kind, member=member, **details)
    if member and member != moderator and kind not in _UNANNOUNCED:
        notify(MODERATED, action, [member.pk])
    if settles is not None:
        reporters = set(settles.values_list("reporter", flat=True))
        notify(REPORT_SETTLED, action, reporters - {action.moderator_id})
        settles.delete()
    return action


def action_log(moderator: Member) -> QuerySet[Action]:
    """Newest first, without the dismissed reports that were about the reader."""
    actions = Action.objects.exclude(kind=Action.Kind.DISMISS, member=moderator)
    return actions.exclude(member__is_deleted=True).order_by("-pk")
