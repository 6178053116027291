"""Making the secrets of API tokens and of secret addresses."""

from datetime import timedelta
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Member
from accounts.submissions import added_before, remember
from connect.models import Credential

MAX_OF_A_KIND = 100
DOUBLE_TAP = timedelta(seconds=10)


@transaction.atomic
def issue_credential(
    model: type[Credential], member: Member, fields: dict[str, Any], *, key: str, prefix: str = ""
) -> str:
    """Returns the secret, which cannot be had again."""
    if not member.lock():
        raise ValidationError(_("A suspended member can’t connect anything."), code="suspended")
    mine = model._default_manager.filter(member=member)
    row = added_before(member, key, mine.filter(**fields))
    # A browser shows only the answer to a second tap. A later reload must not end a secret in use.
    if row and (row.last_used_at or timezone.now() - row.created_at > DOUBLE_TAP):
        raise ValidationError(
            _(
                "You have already made this, and it is shown only once. "
                "If you didn’t copy it, revoke it and make another."
            ),
            code="secret_already_shown",
        )
    if row is None and mine.count() >= MAX_OF_A_KIND:
        raise ValidationError(
            _("A member can have up to %(most)s of these. Revoke one to make room.")
            % {"most": MAX_OF_A_KIND},
            code="too_many_credentials",
        )
    row = row or model(member=member, **fields)
    secret = row.set_new_secret(prefix)
    row.save()
    remember(member, key, row)
    return secret
