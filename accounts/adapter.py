"""Where allauth's behaviour and wording are ours."""

import logging
from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from django.core.exceptions import ValidationError

from accounts.members import EMAIL_TAKEN, clean_username
from accounts.models import Member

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
        return str(super().clean_username(clean_username(username), shallow))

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
                "The site’s mail isn’t working. Ask an administrator for a reset link.",
                code="mail_failed",
            ) from error
