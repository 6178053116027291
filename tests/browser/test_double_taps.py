"""On a slow connection, two taps on an account form equal one."""

import time

import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value
from playwright.sync_api import expect

from accounts.administration import password_reset_path
from accounts.invitations import invite
from accounts.models import Member
from tests.browsing import PHONE

PASSWORD = "another-long-one"


def tap_twice(page, name):
    """Returns how many forms were sent."""
    button = page.get_by_role("main").get_by_role("button", name=name, exact=True)
    button.scroll_into_view_if_needed()
    box, sent = button.bounding_box(), []
    page.on("request", lambda request: sent.append(request.method))
    devtools = page.context.new_cdp_session(page)
    devtools.send("Network.enable")
    speed = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", {"latency": 600, **speed})
    with page.expect_event("load"):
        for _ in range(2):
            page.mouse.click(box["x"] + 10, box["y"] + 10)
            time.sleep(0.1)
    devtools.send("Network.emulateNetworkConditions", {"latency": 0, **speed})
    return sent.count("POST")


def fill_passwords(page, password):
    for field in page.locator("input[type=password]").all():
        field.fill(password)


@pytest.mark.parametrize("javascript", [True, False])
def test_two_taps_equal_one(open_page, alice, javascript):
    page = open_page(javascript=javascript, viewport=PHONE)
    heading, sent = page.locator("h1"), []

    def sign_in():
        page.goto("/accounts/login/?next=/accounts/2fa/totp/activate/")
        page.get_by_label("User name").fill("zoe")
        fill_passwords(page, PASSWORD)
        page.keyboard.press("Enter")

    def type_code(periods_ahead):
        code = hotp_value(secret, int(time.time() // 30) + periods_ahead)
        page.get_by_label("code").fill(format_hotp_value(code))

    page.goto(invite(alice).get_absolute_url())
    page.get_by_label("User name").fill("zoe")
    fill_passwords(page, "the-first-password")
    sent.append(tap_twice(page, "Join"))
    assert page.url.endswith("/welcome/")

    page.context.clear_cookies()
    page.goto(password_reset_path(Member.objects.get(username="zoe")))
    fill_passwords(page, PASSWORD)
    sent.append(tap_twice(page, "Save password"))
    expect(heading).to_have_text("Your new password is saved")

    sign_in()
    expect(page.get_by_role("button", name="Confirm")).to_be_visible()
    fill_passwords(page, PASSWORD)
    page.keyboard.press("Enter")
    secret = page.locator("#secret").text_content()
    page.reload()
    expect(page.locator("#secret")).to_have_text(secret)
    type_code(0)
    sent.append(tap_twice(page, "Turn on"))
    expect(heading).to_have_text("Recovery codes")
    expect(page.locator(".recovery-codes code")).to_have_count(10)

    page.context.clear_cookies()
    sign_in()
    type_code(1)
    sent.append(tap_twice(page, "Sign in"))
    assert page.goto("/settings/").url.endswith("/settings/")
    if not javascript:
        assert sent == [2, 2, 2, 2]
