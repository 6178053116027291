"""Advice about people, which the pages of `social` show without importing from this app."""

from collections.abc import Iterable

from django import template

from accounts.models import Member
from recommend.people.agreement import Agreement, agreements, own_ratings
from recommend.people.suggestions import suggestions
from social.ties import Tie, ties

register = template.Library()
register.simple_tag(suggestions, name="suggested_members")


@register.simple_tag
def with_agreement(viewer: Member, members: Iterable[Member]) -> list[tuple[Tie, Agreement]]:
    rows = ties(viewer, members)
    found = agreements(viewer, own_ratings(viewer), [tie.member.pk for tie in rows])
    return [(tie, found[tie.member.pk]) for tie in rows]


@register.simple_tag
def agreement_with(viewer: Member, member: Member) -> Agreement:
    return agreements(viewer, own_ratings(viewer), [member.pk])[member.pk]
