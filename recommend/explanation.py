"""Whom a recommended rating came from. People are listed by name, never by weight."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from django.db.models import OuterRef, QuerySet, Subquery
from django.utils.safestring import SafeString
from django.utils.translation import ngettext

from accounts.models import Member, Viewer, all_but_names
from common.languages import listed, number
from common.templatetags.navigation import link
from movies.models import Film, Rating
from recommend.trusted import Recommended
from social.visibility import prepared_for_viewer, visible_members

NAMED = 8
NAMED_FRIENDS = 50  # A whole club.


@dataclass(frozen=True)
class People:
    named: list[Member]  # Each has `half_stars`: what they gave the film, or None.
    others: int

    @property
    def links(self) -> SafeString:
        return SafeString(listed_with_more([link(member) for member in self.named], self.others))


@dataclass(frozen=True)
class Explanation:
    raters: People
    through: People


def listed_with_more(names: Sequence[str], more: int) -> str:
    """Such as "Ann, Bo and 3 more"."""
    # Translators: It ends a list of people's names: "Ann, Bo and 3 more".
    rest = ngettext("%(count)s more", "%(count)s more", more) % {"count": number(more)}
    return listed([*names, rest] if more else names)


def explain(viewer: Member, film: Film, recommended: Recommended) -> Explanation:
    """If any friends have rated the film, they are the raters."""
    most = NAMED_FRIENDS if recommended.distance == 1 else NAMED
    ids = recommended.rater_ids[:most] + recommended.friend_ids[:most]
    members: Iterable[Member] = _members(viewer, ids, film.pk) if ids else []
    by_name = sorted(members, key=lambda member: (str(member).casefold(), member.username))

    def people(ids: list[int]) -> People:
        named = [member for member in by_name if member.pk in ids[:most]]
        return People(named, others=len(ids) - len(named))

    return Explanation(people(recommended.rater_ids), people(recommended.friend_ids))


@prepared_for_viewer
def _members(viewer: Viewer, ids: list[int], film_id: int) -> QuerySet[Any]:
    theirs = Rating.objects.visible_to(viewer).filter(film=film_id, member=OuterRef("pk"))
    members = visible_members(viewer).filter(pk__in=ids).defer(*all_but_names())
    return members.annotate(half_stars=Subquery(theirs.values("half_stars")))
