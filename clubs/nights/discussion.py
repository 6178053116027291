"""Writes to a night's discussion."""

import re
from collections import defaultdict

from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy

from accounts.models import Member
from accounts.submissions import added_before, remember
from clubs.events import MENTIONED, REPLIED
from clubs.locks import lock_night
from clubs.models import Night, NightMessage
from clubs.permissions import require_part, require_runs
from common.folding import words
from common.limits import POSTS
from common.validation import TextRule
from notifications.writes import notify
from social.visibility import visible_members

MESSAGE_TEXT = TextRule(gettext_lazy("A message"), 5_000, required=True)
_MENTION = re.compile(r"(?<![\w@/])@([^\W_][\w.-]*)")


@transaction.atomic
def add_message(
    member: Member,
    night: Night,
    text: str,
    *,
    spoiler: bool = False,
    reply_to: int | None = None,
    key: str = "",
) -> NightMessage:
    """Tells whoever it answers or mentions. An answer to a deleted message stands alone."""
    text = MESSAGE_TEXT.clean(text)
    member.lock()
    lock_night(night)
    require_part(member, night)
    message = added_before(member, key, night.messages.all())
    told = set()
    if message:
        told = _mentioned(message)
    else:
        POSTS.enforce(member)
        parent = night.messages.visible_to(member).filter(pk=reply_to).first() if reply_to else None
        message = remember(member, key, night.messages.create(member=member, reply_to=parent))
        notify(REPLIED, message, {parent.member_id} - {member.pk} if parent else ())
    message.text, message.spoiler = text, spoiler
    message.save(update_fields=["text", "spoiler"])
    told |= {message.reply_to.member_id} if message.reply_to else set()
    notify(MENTIONED, message, _mentioned(message) - told - {member.pk})
    return message


@transaction.atomic
def delete_message(actor: Member, message: NightMessage) -> None:
    """Its author may, and so may whoever runs the night."""
    lock_night(message.night)
    if actor.pk != message.member_id:
        require_runs(actor, message.night)
    NightMessage.objects.filter(pk=message.pk).delete()


def _mentioned(message: NightMessage) -> set[int]:
    """Of those who take part in the night. A name may end a sentence, so its full stop may go."""
    typed = _MENTION.findall(message.text.lower())
    if not typed:
        return set()
    takes_part = Q(night_places__night=message.night)
    if message.night.club_id:
        takes_part |= Q(memberships__club=message.night.club_id)
    members = visible_members(message.member).filter(takes_part).distinct()
    by_username, by_first_name = {}, defaultdict(set)
    for pk, username, display_name in members.values_list("pk", "username", "display_name"):
        by_username[username] = {pk}
        by_first_name[_folded(display_name.partition(" ")[0])].add(pk)
    found: set[int] = set()
    for name in typed:
        # A night's page shows guests by their own names, so few know each other's user names.
        exact = by_username.get(name) or by_username.get(name.rstrip(".-_"))
        found |= exact or by_first_name[_folded(name)]
    return found


def _folded(name: str) -> str:
    return "".join(words(name))
