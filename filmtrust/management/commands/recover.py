from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from accounts.administration import password_reset_path, remove_authenticators
from filmtrust.management.base import SiteCommand, member_named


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
        site = settings.SITE_URL or "http://127.0.0.1:8000"
        self.stdout.write(site + password_reset_path(member))
