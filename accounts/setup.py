"""The one-time link that gives a site its administrator."""

from django.core.exceptions import ValidationError
from django.db import transaction
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from accounts.administration import administrators, update_site
from accounts.members import add_member
from accounts.models import Member, SiteSettings
from common.hooks import run_hook


def setup_path() -> str | None:
    """The path of the link, or None when the site has an administrator."""
    token = _token()
    return reverse("setup", args=[token]) if token else None


def is_setup_token(token: str) -> bool:
    expected = _token()
    return expected is not None and constant_time_compare(token, expected)


@transaction.atomic
def set_up_site(
    token: str, founder: Member, *, club_name: str, anyone_may_join: bool, movielens: bool = False
) -> None:
    site = SiteSettings.locked()
    if not is_setup_token(token):
        raise ValidationError(
            _("This site has just been set up. Sign in instead."), code="already_set_up"
        )
    founder.role = Member.Role.ADMINISTRATOR
    add_member(founder)
    site.times_set_up += 1
    site.save(update_fields=["times_set_up"])
    update_site(club_name=club_name, anyone_may_join=anyone_may_join, language=get_language())
    run_hook("site_set_up", founder)
    if movielens:
        run_hook("movielens_chosen", founder)


def _token() -> str | None:
    """Derived from the secret key, so that every machine prints the same link."""
    if administrators().exists():
        return None
    attempt = str(SiteSettings.current().times_set_up)
    return salted_hmac("accounts.setup", attempt, algorithm="sha256").hexdigest()[:32]
