"""Writes to a member's API tokens."""

from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import Member
from common.validation import TextRule
from connect.credentials import issue_credential
from connect.models import ApiToken

NAME = TextRule(gettext_lazy("A name"), 60, required=True, one_line=True)
PREFIX = "filmtrust_"  # So that people and secret scanners know a leaked token for what it is.


def tokens_of(member: Member) -> QuerySet[ApiToken]:
    return ApiToken.objects.filter(member=member)


def create_token(
    member: Member, name: str, *, can_write: bool, reads_trust: bool = False, key: str = ""
) -> str:
    """Returns the secret, which cannot be had again."""
    chosen = {"name": NAME.clean(name), "can_write": can_write, "reads_trust": reads_trust}
    return issue_credential(ApiToken, member, chosen, key=key, prefix=PREFIX)


def revoke_token(member: Member, token_id: int) -> None:
    tokens_of(member).filter(pk=token_id).delete()
