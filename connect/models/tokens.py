from django.db import models

from connect.models.credential import Credential


class ApiToken(Credential):
    """Every token reads what its member can see, except the trust values that they gave."""

    name = models.CharField(max_length=60)
    can_write = models.BooleanField(default=False)
    reads_trust = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name
