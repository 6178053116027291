"""News of moderation. It names no moderator or reporter, so it has no actor."""

from django.db.models import QuerySet

from accounts.models import Member
from filmtrust.moderation.models import Action, Report
from notifications.kinds import EventKind
from notifications.topics import Topic


def _reports(member: Member) -> QuerySet[Report]:
    return Report.objects.waiting_for(member)


def _actions(member: Member) -> QuerySet[Action]:
    return Action.objects.all()


def _nobody(subject: object) -> None:
    return None


REPORTED = EventKind(
    "reported", Report, _reports, _nobody, "filmtrust/events/reported.html", Topic.MODERATION
)
MODERATED = EventKind(
    "moderated", Action, _actions, _nobody, "filmtrust/events/moderated.html", Topic.MODERATION
)
REPORT_SETTLED = EventKind(
    "report_settled",
    Action,
    _actions,
    _nobody,
    "filmtrust/events/report_settled.html",
    Topic.MODERATION,
)
