"""Second factors and passkeys."""

import time

from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect

from tests import cast
from tests.browsing import PHONE, assert_accessible


def press(page, name):
    page.get_by_role("main").get_by_role("button", name=name).click()


def follow(page, name):
    page.get_by_role("main").get_by_role("link", name=name).first.click()


def arrive(page, heading):
    expect(page.locator("h1")).to_contain_text(heading)
    page.wait_for_load_state()
    assert_accessible(page)


def sign_in(page, name):
    page.context.clear_cookies()
    page.goto("/accounts/login/?next=/accounts/2fa/")
    page.get_by_label("User name").fill(name)
    page.get_by_label("Password").fill(cast.PASSWORD)
    press(page, "Sign in")


def confirm(page):
    page.get_by_label("Password").fill(cast.PASSWORD)
    press(page, "Confirm")


def test_an_authenticator_app_guards_sign_in(open_page, alice):
    page = open_page(viewport=PHONE)
    sign_in(page, "alice")
    follow(page, "Set up an app")
    confirm(page)
    arrive(page, "Set up an authenticator app")
    secret = page.locator("#secret").text_content()

    def type_code(periods_ahead):
        code = hotp_value(secret, int(time.time() // 30) + periods_ahead)
        page.get_by_label("code").fill(format_hotp_value(code))

    type_code(0)
    press(page, "Turn on")
    arrive(page, "Recovery codes")

    sign_in(page, "alice")
    arrive(page, "One more step")
    type_code(100)
    press(page, "Sign in")
    expect(page.get_by_text("Incorrect code")).to_be_visible()
    type_code(1)
    press(page, "Sign in")
    arrive(page, "Two-factor sign-in")


def test_a_passkey_signs_in_without_a_password(open_page, alice):
    page = open_page(viewport=PHONE)
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    abilities = dict.fromkeys(["hasResidentKey", "hasUserVerification", "isUserVerified"], True)
    device = {"protocol": "ctap2", "transport": "internal", **abilities}
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": device})

    page.goto("/accounts/login/")
    press(page, "Use a passkey")
    expect(page.get_by_role("alert")).to_contain_text("No passkey was used")

    sign_in(page, "alice")
    follow(page, "Add a key")
    confirm(page)
    arrive(page, "Add a key")
    press(page, "Add")
    expect(page.locator("h1")).to_have_text("Recovery codes")

    page.context.clear_cookies()
    page.goto("/accounts/login/?next=/accounts/2fa/webauthn/")
    press(page, "Use a passkey")
    arrive(page, "Your keys")

    sign_in(page, "alice")
    expect(page.locator("h1")).to_have_text("One more step")
    page.wait_for_load_state()
    press(page, "Use a passkey")
    expect(page.locator("h1")).to_have_text("Two-factor sign-in")
