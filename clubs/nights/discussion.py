"""Writes to a night's discussion."""

import re

from django.db import transaction
from django.db.models import Q

from accounts.models import USERNAME_PATTERN, Member
from accounts.submissions import added_before, remember
from clubs.events import MENTIONED, REPLIED
from clubs.locks import lock_night
from clubs.models import Night, Post
from clubs.permissions import require_part, require_runs
from common.limits import POSTS
from common.validation import TextRule
from notifications.writes import notify
from social.visibility import visible_members

POST_TEXT = TextRule("A message", 5_000, required=True)
_MENTION = re.compile(rf"(?<![\w@/])@({USERNAME_PATTERN})")


@transaction.atomic
def add_post(
    member: Member,
    night: Night,
    text: str,
    *,
    spoiler: bool = False,
    reply_to: int | None = None,
    key: str = "",
) -> Post:
    """Tells whoever it answers or mentions. An answer to a deleted post is an ordinary post."""
    text = POST_TEXT.clean(text)
    member.lock()
    lock_night(night)
    require_part(member, night)
    post = added_before(member, key, night.posts.all())
    told = set()
    if post:
        told = _mentioned(post)
    else:
        POSTS.enforce(member)
        parent = night.posts.visible_to(member).filter(pk=reply_to).first() if reply_to else None
        post = remember(member, key, night.posts.create(member=member, reply_to=parent))
        notify(REPLIED, post, {parent.member_id} - {member.pk} if parent else ())
    post.text, post.spoiler = text, spoiler
    post.save(update_fields=["text", "spoiler"])
    told |= {post.reply_to.member_id} if post.reply_to else set()
    notify(MENTIONED, post, _mentioned(post) - told - {member.pk})
    return post


@transaction.atomic
def delete_post(actor: Member, post: Post) -> None:
    """Its author may, and so may whoever runs the night."""
    lock_night(post.night)
    if actor.pk != post.member_id:
        require_runs(actor, post.night)
    Post.objects.filter(pk=post.pk).delete()


def _mentioned(post: Post) -> set[int]:
    """Of those who take part in the night. A name may end a sentence, so its full stop may go."""
    typed = _MENTION.findall(post.text.lower())
    names = {*typed, *(name.rstrip(".-_") for name in typed)}
    takes_part = Q(night_places__night=post.night)
    if post.night.club_id:
        takes_part |= Q(memberships__club=post.night.club_id)
    members = visible_members(post.member).filter(takes_part, username__in=names)
    return set(members.values_list("pk", flat=True))
