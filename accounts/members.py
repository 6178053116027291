"""Writes to a member's own account."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.core.validators import validate_email
from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from accounts.languages import clean_language
from accounts.models import USERNAME_PATTERN, Member
from accounts.time_zones import time_zone_choices
from common.hooks import run_hook
from common.validation import TextRule

USERNAME_RULE = gettext_lazy(
    "Use letters a to z, digits and . _ - only, starting with a letter or digit."
)

_DIRECTION_CONTROLS = re.compile("[\u202a-\u202e\u2066-\u2069]")


class NameRule(TextRule):
    """A name is a link within sentences, so it must show, and leave their direction alone."""

    def clean(self, text: str) -> str:
        name = super().clean(_DIRECTION_CONTROLS.sub("", text))
        return "" if all(unicodedata.category(each) in ("Cf", "Zs") for each in name) else name


DISPLAY_NAME = NameRule(gettext_lazy("A name"), 60, one_line=True)
BIO = TextRule(gettext_lazy("Your description"), 2_000)
EMAIL = TextRule(gettext_lazy("An e-mail address"), 254, one_line=True)


def clean_username(username: str) -> str:
    if not re.fullmatch(USERNAME_PATTERN, username):
        raise ValidationError(USERNAME_RULE, code="invalid_username")
    return username.lower()


def clean_email(email: str) -> str:
    if email := EMAIL.clean(email):
        validate_email(email)
    return email.lower()


def add_member(member: Member) -> None:
    """Takes a member whose password is set already: hashing is too slow for a transaction."""
    member.username, member.email = clean_username(member.username), clean_email(member.email)
    member.display_name = DISPLAY_NAME.clean(member.display_name)
    with unless_taken(_("That user name is taken.")):
        member.save(force_insert=True)
        run_hook("member_joined", member)


@transaction.atomic
def update_profile(
    member: Member,
    *,
    display_name: str,
    bio: str,
    is_public: bool,
    time_zone: str,
    language: str = "",
) -> None:
    if time_zone not in dict(time_zone_choices()):
        raise ValidationError(_("That is not a time zone."), code="unknown_time_zone")
    member.lock()
    member.display_name, member.bio = DISPLAY_NAME.clean(display_name), BIO.clean(bio)
    member.is_public = is_public
    member.time_zone, member.language = time_zone, clean_language(language)
    member.renamed_at = timezone.now()
    names = ["display_name", "search_name", "renamed_at"]
    member.save(update_fields=[*names, "bio", "is_public", "time_zone", "language"])


@contextmanager
def unless_taken(refusal: StrOrPromise) -> Iterator[None]:
    try:
        with transaction.atomic():
            yield
    except IntegrityError as error:
        raise ValidationError(refusal, code="taken") from error
