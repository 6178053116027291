"""Writes to a member's own account."""

from collections.abc import Iterator
from contextlib import contextmanager

from allauth.account.models import EmailAddress
from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction

from accounts.models import Member

EMAIL_TAKEN = "Another account has this e-mail address."


def add_member(member: Member) -> None:
    """Takes a member whose password is set already: hashing is too slow for a transaction."""
    with _unless_taken("Someone has just taken that user name or e-mail address."):
        member.save(force_insert=True)


def update_profile(
    member: Member, *, display_name: str, bio: str, is_public: bool, time_zone: str
) -> None:
    member.display_name = display_name
    member.bio = bio
    member.is_public = is_public
    member.time_zone = time_zone
    member.save(update_fields=["display_name", "search_name", "bio", "is_public", "time_zone"])


def set_email(member: Member, email: str) -> None:
    with _unless_taken(EMAIL_TAKEN):
        Member.objects.filter(pk=member.pk).update(email=email.lower())
        # allauth keeps a copy of the old address, which could still reset the password.
        EmailAddress.objects.filter(user=member).delete()


@contextmanager
def _unless_taken(refusal: str) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise ValidationError(refusal) from error
