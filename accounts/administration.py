"""What administrators decide: the site's settings, roles and forgotten passwords."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from allauth.mfa.models import Authenticator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts.languages import clean_language, forget_site_language
from accounts.members import NameRule
from accounts.models import Member, SiteSettings
from common.hooks import run_hook

CLUB_NAME = NameRule(gettext_lazy("A club’s name"), 60, one_line=True)


def administrators() -> QuerySet[Member]:
    return Member.objects.filter(role=Member.Role.ADMINISTRATOR, is_active=True)


@transaction.atomic
def update_site(*, club_name: str, anyone_may_join: bool, language: str = "") -> None:
    """With no `language`, the site keeps the one that it has."""
    chosen = {"club_name": CLUB_NAME.clean(club_name), "anyone_may_join": anyone_may_join}
    if clean_language(language):
        chosen["language"] = language
        transaction.on_commit(forget_site_language)
    old_name = str(SiteSettings.locked())
    site, _is_new = SiteSettings.objects.update_or_create(pk=1, defaults=chosen)
    run_hook("site_renamed", old_name, str(site))


@transaction.atomic
def set_role(member: Member, role: str) -> bool:
    """False if the member had that role already."""
    if role not in Member.Role.values:
        raise ValidationError(_("That is not a role."), code="unknown_role")
    if role != Member.Role.ADMINISTRATOR:
        refuse_if_last_administrator(member)
    return bool(Member.objects.filter(pk=member.pk).exclude(role=role).update(role=role))


def refuse_if_last_administrator(member: Member) -> None:
    """Call it inside the transaction that demotes or deletes the member."""
    SiteSettings.locked()
    if is_last_administrator(member):
        raise ValidationError(
            _("%(name)s is the only administrator. Make someone else one first.")
            % {"name": member},
            code="last_administrator",
        )


def is_last_administrator(member: Member) -> bool:
    return list(administrators().values_list("pk", flat=True)[:2]) == [member.pk]


def remove_authenticators(member: Member) -> None:
    """Turns two-factor sign-in off: the app, the passkeys and the recovery codes."""
    Authenticator.objects.filter(user=member).delete()


def password_reset_path(member: Member) -> str:
    """The link that allauth would send by mail."""
    key = {"uidb36": user_pk_to_url_str(member), "key": default_token_generator.make_token(member)}
    return reverse("account_reset_password_from_key", kwargs=key)
