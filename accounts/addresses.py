"""Members' e-mail addresses: changing one, confirming it, signing in and being mailed at it."""

from collections.abc import Collection

from allauth.account.models import EmailAddress
from django.contrib.auth.hashers import make_password
from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from accounts.members import clean_email, unless_taken
from accounts.models import Member

State = Member.EmailState

ACCOUNTS_TRIED = 3  # of those that give the same address


class ConfirmationTokens(PasswordResetTokenGenerator):
    """A token names one member and one address, and lasts three days."""

    key_salt = "accounts.addresses"

    def _make_hash_value(self, user: Member, timestamp: int) -> str:
        return f"{user.pk} {user.email} {timestamp}"


confirmation_tokens = ConfirmationTokens()


def verified_addresses(member_ids: Collection[int]) -> dict[int, str]:
    """The address of each of these members who has confirmed one and is not suspended."""
    verified = Member.objects.filter(pk__in=member_ids, is_active=True, email_state=State.VERIFIED)
    return dict(verified.values_list("pk", "email"))


def member_signing_in(email: str, password: str) -> Member | None:
    """Whoever confirmed the address or joined first is tried first, ahead of any stranger."""
    holders = Member.objects.filter(email=email.lower()).alias(
        is_unconfirmed=~Q(email_state=State.VERIFIED),
        is_new=Q(email_state=State.UNVERIFIED),
    )
    tried = list(holders.order_by("is_unconfirmed", "is_new", "pk")[:ACCOUNTS_TRIED])
    matching = [member for member in tried if member.check_password(password)]
    # Always as many hashes, so that the time taken does not tell who has the address.
    for _unused in range(ACCOUNTS_TRIED - len(tried)):
        make_password(password)
    return matching[0] if matching else None


def set_email(member: Member, email: str) -> None:
    """A new address starts unverified. Giving the same one again changes nothing."""
    email = clean_email(email)
    with transaction.atomic():
        member.lock()
        changing = Member.objects.filter(pk=member.pk).exclude(email=email)
        if changing.update(email=email, email_state=State.UNVERIFIED):
            # allauth keeps a copy of the old address, with which the member could still sign in.
            EmailAddress.objects.filter(user=member).delete()
    member.refresh_from_db(fields=["email", "email_state"])


def confirm_email(member: Member, token: str) -> None:
    """Takes the signed-in member, so a stranger at a mistyped address cannot confirm it."""
    unchanged = Member.objects.filter(pk=member.pk, email=member.email)
    is_valid = confirmation_tokens.check_token(member, token)
    # Only someone who reads the address's mail gets as far as this refusal.
    with unless_taken(_("Another account has this e-mail address.")):
        is_confirmed = is_valid and unchanged.update(email_state=State.VERIFIED)
    if not is_confirmed:
        raise ValidationError(
            _("That link has expired, or is for another address or account."), code="invalid_link"
        )
