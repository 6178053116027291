"""Whom a recommended rating came from. People are listed by name, never by weight."""

from dataclasses import dataclass

from django.db.models import QuerySet

from accounts.models import Member, Viewer
from recommend.trusted import Recommended
from social.visibility import prepared_for_viewer, visible_members

NAMED = 8


@dataclass(frozen=True)
class People:
    named: list[Member]
    others: int


@dataclass(frozen=True)
class Explanation:
    raters: People
    through: People


def explain(viewer: Member, recommended: Recommended) -> Explanation:
    ids = recommended.rater_ids[:NAMED] + recommended.friend_ids[:NAMED]
    members = _members(viewer, ids) if ids else []
    by_name = sorted(members, key=lambda member: (str(member).casefold(), member.username))

    def people(ids: list[int]) -> People:
        named = [member for member in by_name if member.pk in ids[:NAMED]]
        return People(named, others=len(ids) - len(named))

    return Explanation(people(recommended.rater_ids), people(recommended.friend_ids))


@prepared_for_viewer
def _members(viewer: Viewer, ids: list[int]) -> QuerySet[Member]:
    return visible_members(viewer).filter(pk__in=ids).only("username", "display_name")
