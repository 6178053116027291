"""Writes to a member's API tokens."""

from datetime import timedelta

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Member
from accounts.submissions import added_before, remember
from common.validation import TextRule
from connect.models import ApiToken

MAX_TOKENS = 100
NAME = TextRule("A name", 60, required=True, one_line=True)
PREFIX = "filmtrust_"  # So that people and secret scanners know a leaked token for what it is.
DOUBLE_TAP = timedelta(seconds=10)


def tokens_of(member: Member) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(member=member)


@transaction.atomic
def create_token(
    member: Member, name: str, *, can_write: bool, reads_trust: bool = False, key: str = ""
) -> str:
    """Returns the secret, which cannot be had again."""
    if not member.lock():
        raise ValidationError("A suspended member can’t have a token.", code="suspended")
    chosen = {"name": NAME.clean(name), "can_write": can_write, "reads_trust": reads_trust}
    token = added_before(member, key, tokens_of(member).filter(**chosen))
    # A browser shows only the answer to a second tap. A later reload must not end a token in use.
    if token and (token.last_used_at or timezone.now() - token.created_at > DOUBLE_TAP):
        raise ValidationError(
            "You have already made this token, and it is shown only once. "
            "If you didn’t copy it, revoke it and make another.",
            code="token_already_shown",
        )
    if token is None and tokens_of(member).count() >= MAX_TOKENS:
        raise ValidationError(
            f"A member can have up to {MAX_TOKENS} tokens. Revoke one to make room.",
            code="too_many_tokens",
        )
    token = token or ApiToken(member=member, **chosen)
    secret = token.set_new_secret(PREFIX)
    token.save()
    remember(member, key, token)
    return secret


def revoke_token(member: Member, token_id: int) -> None:
    tokens_of(member).filter(pk=token_id).delete()
