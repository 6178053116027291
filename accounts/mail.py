"""The mail that accounts need. It is sent at once, so that the page can say if sending failed."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import get_language, override
from django.utils.translation import gettext as _

from accounts.addresses import confirmation_tokens
from accounts.languages import language_for_mail
from accounts.models import Member
from common.http import public_url
from common.limits import CONFIRMATION_MAILS

logger = logging.getLogger(__name__)


def needs_confirmation(member: Member) -> bool:
    is_verified = member.email_state == Member.EmailState.VERIFIED
    return bool(settings.SENDS_MAIL and member.email and not is_verified)


def ask_to_confirm(request: HttpRequest, member: Member) -> None:
    """Mails the link if the address needs one, and says on the next page how that went."""
    if not needs_confirmation(member):
        return
    path = reverse("email-confirm", args=[confirmation_tokens.make_token(member)])
    try:
        CONFIRMATION_MAILS.enforce(member)
        mail_link(request, member, "confirm_address", path)
    except ValidationError as refusal:
        messages.warning(request, _("The link that confirms your e-mail address was not sent."))
        messages.warning(request, refusal.messages[0])
    else:
        message = _("To confirm %(address)s, open the link that we sent there.")
        messages.success(request, message % {"address": member.email})


def mail_link(request: HttpRequest, member: Member, template: str, path: str) -> None:
    context = {"user": member, "link": public_url(request, path)}
    language = get_language() if member == request.user else language_for_mail(member)
    with override(language):
        get_adapter().send_mail(f"accounts/mail/{template}", member.email, context)


@contextmanager
def mail_failure_refused() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        logger.error("Mail could not be sent: %s", error)
        raise ValidationError(
            _("The site’s mail isn’t working. Try again later, or tell an administrator."),
            code="mail_failed",
        ) from error
