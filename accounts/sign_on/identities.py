"""Which member each person at the provider is, and who may join through it."""

from allauth.socialaccount.models import SocialAccount
from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.invitations import accept
from accounts.members import add_member, unless_taken
from accounts.models import Invitation, Member, SiteSettings

PROVIDER_ID = "sso"  # Stored with each link, and part of the address that the provider knows.
NEWCOMER_KEY = "sign_on_newcomer"  # In the session, between the provider and the form to join.


def linked_identity(member: Member) -> SocialAccount | None:
    return SocialAccount.objects.filter(user=member, provider=PROVIDER_ID).first()


def may_join(invitation: Invitation | None) -> bool:
    admits = settings.SIGN_ON and settings.SIGN_ON["admits"]
    return bool(invitation or admits or SiteSettings.current().anyone_may_join)


@transaction.atomic
def join_as(newcomer: Member, uid: str, name: str, invitation: Invitation | None) -> None:
    if not may_join(invitation):
        raise ValidationError(_("This site is by invitation."), code="invitation_needed")
    newcomer.set_unusable_password()
    if invitation:
        accept(invitation, newcomer)
    else:
        add_member(newcomer)
    link_identity(newcomer, uid, name)


@transaction.atomic
def link_identity(member: Member, uid: str, name: str) -> None:
    """Takes the place of any earlier link. `name` is what the provider calls the person."""
    member.lock()
    SocialAccount.objects.filter(user=member).delete()
    with unless_taken(_("That sign-on already belongs to another member.")):
        SocialAccount.objects.create(
            user=member, provider=PROVIDER_ID, uid=uid, extra_data={"name": name}
        )


@transaction.atomic
def unlink_identity(member: Member) -> None:
    member.lock()
    if not member.has_usable_password():
        raise ValidationError(
            _("Set a password first, or you would have no way to sign in."), code="no_password"
        )
    SocialAccount.objects.filter(user=member).delete()
