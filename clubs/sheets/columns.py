"""The columns of a club's sheet, and whose they are."""

from django.db.models import Count, Q, QuerySet

from accounts.models import Member
from clubs.models import Club, SheetColumn
from common.folding import words
from social.visibility import visible_members


def visible_columns(viewer: Member) -> QuerySet[SheetColumn]:
    """A column is hidden with the member whose it is."""
    is_visible = Q(member=None) | Q(member__in=visible_members(viewer))
    return SheetColumn.objects.filter(is_visible, club__in=Club.objects.visible_to(viewer))


def unaccepted_columns(viewer: Member) -> QuerySet[SheetColumn]:
    columns = visible_columns(viewer).annotate(score_count=Count("scores"))
    return columns.filter(score_count__gt=0).select_related("club", "member").order_by("name")


def waiting_columns(member: Member) -> list[SheetColumn]:
    """Those offered to the member, and those of nobody yet that bear their name."""
    return [
        column
        for column in unaccepted_columns(member)
        if column.member_id == member.pk or (not column.member_id and is_named(member, column.name))
    ]


def is_named(member: Member, heading: str) -> bool:
    full_name = list(words(member.display_name))
    names = (list(words(member.username)), full_name, full_name[:1])
    return bool(words(heading)) and list(words(heading)) in names
