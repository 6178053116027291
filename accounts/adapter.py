"""Where allauth's behaviour and wording are ours."""

import logging
import re
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError

from accounts.members import EMAIL_TAKEN
from accounts.models import USERNAME_PATTERN, Member

USERNAME_RULE = "Use letters a to z, digits and . _ - only, starting with a letter or digit."

logger = logging.getLogger(__name__)


class AccountAdapter(DefaultAccountAdapter):  # type: ignore[misc]
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": "That e-mail address and password don’t match.",
        "email_taken": EMAIL_TAKEN,
        "too_many_login_attempts": "Too many wrong attempts. Try again in five minutes.",
        "username_password_mismatch": "That user name and password don’t match.",
        "username_taken": "That user name is taken.",
    }

    def clean_username(self, username: str, shallow: bool = False) -> str:
        if not re.fullmatch(USERNAME_PATTERN, username):
            raise ValidationError(USERNAME_RULE)
        return str(super().clean_username(username.lower(), shallow))

    def set_password(self, user: Member, password: str) -> None:
        # Saving the whole row could undo a suspension made while the password was being hashed.
        user.set_password(password)
        user.save(update_fields=["password"])

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            logger.error("Mail could not be sent: %s", error)
            raise ValidationError(
                "The site’s mail isn’t working. Ask an administrator for a reset link."
            ) from error
