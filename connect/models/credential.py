"""A secret that lets a program act for a member: an API token, or part of an address."""

import hashlib
import secrets
from datetime import timedelta
from functools import cache
from typing import Any, Self

from django.conf import settings
from django.db import models
from django.utils import timezone

from common.prepared import Prepared

# Noting every use would make each read a write.
USE_NOTED_EVERY = timedelta(minutes=10)


class Credential(models.Model):
    """Only a hash of the secret is stored, so the secret can be shown just once."""

    member = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    secret_hash = models.CharField(max_length=64, unique=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True)

    class Meta:
        abstract = True

    @classmethod
    def find(cls, secret: str) -> Self | None:
        """The credential with this secret, unless its member is suspended or deleted."""
        return next(iter(_lookup(cls)(hash_secret(secret))), None)

    def set_new_secret(self, prefix: str = "") -> str:
        """Returns the secret, which fits a `<slug:…>` in an address. The caller saves."""
        secret = prefix + secrets.token_hex(24)
        self.secret_hash = hash_secret(secret)
        return secret

    def note_use(self) -> None:
        now = timezone.now()
        if self.last_used_at is None or now - self.last_used_at > USE_NOTED_EVERY:
            type(self)._default_manager.filter(pk=self.pk).update(last_used_at=now)


@cache
def _lookup(model: type[Credential]) -> Prepared[Any, str]:
    """Prepared, as writing this query would be a third of a film's API call."""
    usable = model._default_manager.filter(member__is_active=True).select_related("member")
    return Prepared(lambda digest: usable.filter(secret_hash=digest))


def hash_secret(secret: str) -> str:
    """A fast hash is enough: unlike a password, 192 random bits cannot be guessed."""
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()
