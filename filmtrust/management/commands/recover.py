from argparse import ArgumentParser
from typing import Any

from django.core.management import CommandError

from accounts.administration import remove_authenticators
from accounts.links import is_loopback
from common.site_address import site_address
from filmtrust.management.base import SiteCommand, member_named
from filmtrust.moderation.members import make_reset_link


class Command(SiteCommand):
    help = "Prints a password-reset link for a member who is locked out."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name", metavar="MEMBER")
        parser.add_argument(
            "--remove-two-factor", action="store_true", help="also removes codes and passkeys"
        )

    def handle(self, *args: Any, name: str, remove_two_factor: bool, **options: Any) -> None:
        member = member_named(name)
        if not member.is_active:
            raise CommandError(f"{member.username} is suspended.")
        if remove_two_factor:
            remove_authenticators(member)
        site = site_address()
        self.stdout.write(site + make_reset_link(None, member))
        if is_loopback(site):
            self.stderr.write(
                f"The link opens only on this computer, while the site runs at {site}. "
                "For another address, set FILMTRUST_URL.",
                style_func=str,
            )
