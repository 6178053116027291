"""Ending all that can act for a member without their password."""

from django.apps import apps
from django.db import transaction

from accounts.models import Member
from clubs.calendars import revoke_feed
from connect.models import Credential


@transaction.atomic
def revoke_credentials(member: Member) -> None:
    """After a password reset or a suspension: whoever held the account may have made some."""
    member.lock()
    revoke_feed(member)
    for model in apps.get_models():
        if issubclass(model, Credential):
            model._default_manager.filter(member=member).delete()
