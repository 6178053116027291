"""The columns of a club's sheet, and whose they are."""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet

from accounts.models import Member
from clubs.events import SCORES_OFFERED
from clubs.models import Club, Night, SheetColumn
from common.folding import words
from notifications.writes import notify
from social.visibility import can_see


def visible_columns(viewer: Member) -> QuerySet[SheetColumn]:
    """A column is hidden with the member whose it is."""
    is_visible = Q(member=None) | can_see(viewer, "member__")
    return SheetColumn.objects.filter(is_visible, club__in=Club.objects.visible_to(viewer))


def unaccepted_columns(viewer: Member) -> QuerySet[SheetColumn]:
    """Those with scores or picks that nobody has taken as their own yet."""
    score_count = Count("scores", filter=Q(scores__accepted_in=None))
    columns = visible_columns(viewer).annotate(score_count=score_count)
    has_picks = Exists(Night.objects.filter(sheet_picker=OuterRef("pk")))
    waiting = columns.filter(has_picks | Q(score_count__gt=0))
    return waiting.select_related("club", "member").order_by("name")


def offer_column(actor: Member | None, column: SheetColumn, member: Member | None) -> None:
    """Says whose it is, and tells them. The caller has locked the club."""
    if member and member.memberships.filter(club=column.club_id).exists():
        is_new = (
            SheetColumn.objects.filter(pk=column.pk).exclude(member=member).update(member=member)
        )
        notify(SCORES_OFFERED, column, [member.pk] if is_new and member != actor else [])


def offer_columns_named_for(newcomer: Member, club: Club) -> None:
    for column in unaccepted_columns(newcomer).filter(club=club, member=None):
        if is_named(newcomer, column.name):
            offer_column(None, column, newcomer)


def is_named(member: Member, heading: str) -> bool:
    """By user name, full name or first name."""
    full_name = list(words(member.display_name))
    names = (list(words(member.username)), full_name, full_name[:1])
    return bool(words(heading)) and list(words(heading)) in names
