import secrets
from typing import Any, ClassVar, Self

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import ValidationError
from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Lower
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from common.folding import words
from common.reversing import url_for

USERNAME_PATTERN = r"[A-Za-z0-9][A-Za-z0-9_.-]{0,29}"


def search_name(display_name: str) -> str:
    return " ".join(words(display_name))


class SearchNameField(models.TextField[str, str]):
    """The display name without case or accents. Unlike `save()`, `pre_save` also runs in bulk."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        return search_name(model_instance.display_name)


class Member(AbstractBaseUser):
    class Role(models.TextChoices):
        MEMBER = "member", gettext_lazy("Member")
        MODERATOR = "moderator", gettext_lazy("Moderator")
        ADMINISTRATOR = "administrator", gettext_lazy("Administrator")

    STAFF_ROLES = (Role.MODERATOR, Role.ADMINISTRATOR)

    class EmailState(models.TextChoices):
        UNVERIFIED = "unverified"
        VERIFIED = "verified"
        # Given before addresses were checked. It may be the member's only way back in, so it
        # still gets the reset links that they ask for.
        INHERITED = "inherited"

    # Stored in lower case, so that one plain index keeps names unique whatever their case.
    username = models.CharField(max_length=30, unique=True)
    email = models.EmailField(blank=True, db_index=True)
    email_state = models.CharField(max_length=10, choices=EmailState, default=EmailState.UNVERIFIED)
    display_name = models.CharField(max_length=60, blank=True)
    search_name = SearchNameField()
    renamed_at = models.DateTimeField(null=True, help_text="For `accounts.name_index`.")
    bio = models.TextField(blank=True)
    is_public = models.BooleanField(default=False)
    time_zone = models.CharField(max_length=64, default="UTC")
    country = models.CharField(max_length=2, blank=True, help_text="If not the time zone’s.")
    language = models.CharField(max_length=10, blank=True, help_text="If not the browser’s.")
    role = models.CharField(max_length=13, choices=Role, default=Role.MEMBER)
    is_active = models.BooleanField(default=True, help_text="False while suspended.")
    is_deleted = models.BooleanField(default=False, help_text="True while being erased.")
    invited_by = models.ForeignKey("self", models.SET_NULL, null=True, related_name="+")
    joined_at = models.DateTimeField(default=timezone.now)

    objects: ClassVar[BaseUserManager[Self]] = BaseUserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(username=Lower("username")), name="member_name_in_lower_case"
            ),
            # Refusing an address that was only typed would tell a stranger that a member has it.
            models.UniqueConstraint(
                fields=["email"],
                condition=Q(email_state="verified") & ~Q(email=""),
                name="confirmed_email_once",
            ),
        ]
        indexes = [
            models.Index(fields=["id"], condition=Q(is_active=False), name="suspended"),
            models.Index(fields=["role"], name="member_role"),
            models.Index(
                fields=["renamed_at"], condition=Q(renamed_at__isnull=False), name="member_renamed"
            ),
        ]

    def __str__(self) -> str:
        return self.display_name or self.username

    def get_absolute_url(self) -> str:
        return url_for("member", self.username)

    @property
    def is_administrator(self) -> bool:
        return self.role == self.Role.ADMINISTRATOR

    @property
    def can_moderate(self) -> bool:
        return self.role in self.STAFF_ROLES

    def lock(self) -> bool:
        """Makes this member's other writes wait for the transaction. False if suspended."""
        row = Member.objects.select_for_update(no_key=True).filter(pk=self.pk, is_deleted=False)
        for is_active in row.values_list("is_active", flat=True):
            return is_active
        raise ValidationError(_("That account has just been deleted."), code="account_gone")


Viewer = Member | AnonymousUser


class SiteSettings(models.Model):
    """One row, of what an administrator decides. Its lock puts changes of role in a queue."""

    club_name = models.CharField(max_length=60, blank=True)
    anyone_may_join = models.BooleanField(default=False)
    language = models.CharField(max_length=10, default="en")
    times_set_up = models.PositiveIntegerField(default=0, help_text="Retires used set-up links.")

    def __str__(self) -> str:
        return self.club_name or "FilmTrust"

    @classmethod
    def current(cls) -> Self:
        return cls.objects.filter(pk=1).first() or cls(pk=1)

    @classmethod
    def locked(cls) -> Self:
        return cls.objects.select_for_update().get_or_create(pk=1)[0]


def new_token() -> str:
    return secrets.token_hex(16)


class InvitationQuerySet(models.QuerySet["Invitation"]):
    def usable(self) -> Self:
        has_room = Q(max_uses=None) | Q(uses__lt=F("max_uses"))
        return self.filter(has_room, expires_at__gt=timezone.now(), inviter__is_active=True)


class Invitation(models.Model):
    inviter = models.ForeignKey(Member, models.CASCADE, related_name="invitations")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    max_uses = models.PositiveIntegerField(null=True, help_text="Null for any number.")
    uses = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()

    objects = InvitationQuerySet.as_manager()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(uses__lte=F("max_uses")), name="invitation_uses")
        ]

    def __str__(self) -> str:
        return f"Invitation from member {self.inviter_id}"

    def get_absolute_url(self) -> str:
        return reverse("join", args=[self.token])


class Submission(models.Model):
    """Says which row a form added, so that the same form sent again finds it."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="+", db_index=False)
    key = models.CharField(max_length=64)
    model = models.CharField(max_length=60)
    row_id = models.BigIntegerField()
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["member", "key", "model"], name="submission_once")
        ]

    def __str__(self) -> str:
        return f"Submission by member {self.member_id}"


def all_but_names(path: str = "") -> list[str]:
    """What to `defer` of members who are only named. Building whole rows is slow in a list."""
    needed = ("id", "username", "display_name", "is_public")
    return [path + field.name for field in Member._meta.fields if field.name not in needed]
