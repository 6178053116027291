import pytest
from allauth.mfa.models import Authenticator
from allauth.mfa.totp.internal.auth import TOTP
from django.core.management import CommandError, call_command

from common.site_address import remember_address


@pytest.mark.parametrize("remove", [False, True])
def test_the_link_sets_a_new_password(admin, client, capsys, remove):
    TOTP.activate(admin, "JBSWY3DPEHPK3PXP")
    call_command("recover", "Ada", remove_two_factor=remove)
    form = client.get(capsys.readouterr().out.strip()).url
    client.post(form, dict.fromkeys(["password1", "password2"], "quite-another-password"))

    admin.refresh_from_db()
    assert admin.check_password("quite-another-password")
    assert Authenticator.objects.exists() != remove


def test_an_unknown_member_is_named(db):
    with pytest.raises(CommandError, match="nobody"):
        call_command("recover", "nobody")


@pytest.mark.parametrize("address", ["http://127.0.0.1:9123", "https://films.example.org"])
def test_the_link_names_the_address_last_served(admin, capsys, settings, tmp_path, address):
    settings.DATA_DIR = tmp_path
    remember_address(address)
    call_command("recover", "ada")
    printed = capsys.readouterr()
    assert printed.out.startswith(f"{address}/accounts/")
    assert ("FILMTRUST_URL" in printed.err) == ("127.0.0.1" in address)
