"""Whom a recommended rating came from. People are listed by name, never by weight."""

from dataclasses import dataclass

from accounts.models import Member
from recommend.trusted import Recommended
from social.visibility import visible_members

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
    members = visible_members(viewer).filter(pk__in=ids).only("username", "display_name")
    by_name = sorted(members, key=lambda member: (str(member).casefold(), member.username))

    def people(ids: list[int]) -> People:
        named = [member for member in by_name if member.pk in ids[:NAMED]]
        return People(named, others=len(ids) - len(named))

    return Explanation(people(recommended.rater_ids), people(recommended.friend_ids))
