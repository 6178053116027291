"""Single sign-on in Chromium, under the site's own CSP, with a provider on another origin."""

from playwright.sync_api import expect

from accounts.invitations import invite
from accounts.models import Member
from tests import cast
from tests.browsing import PHONE, assert_accessible


def window(open_page, *arguments, **options):
    page = open_page(*arguments, viewport=PHONE, **options)
    # The provider's own page asks for a style sheet from the internet.
    page.route(lambda url: url.startswith("https:"), lambda route: route.abort())
    return page


def authorize(page, subject):
    page.get_by_placeholder("sub").fill(subject)
    page.get_by_role("button", name="Authorize").click()


def test_an_invited_newcomer_joins_through_the_provider(provider, open_page, alice):
    page = window(open_page)
    policy = page.goto(invite(alice).get_absolute_url()).headers["content-security-policy"]
    assert "form-action 'self'" in policy.split("; ")
    assert_accessible(page)
    page.get_by_role("button", name="Continue with Homelab").click()
    authorize(page, "1")
    expect(page.get_by_label("User name")).to_have_value("dana")
    assert_accessible(page)
    page.get_by_role("button", name="Join").click()
    page.wait_for_url("**/welcome/**")
    assert Member.objects.get(username="dana").invited_by == alice


def test_a_member_links_their_account_and_signs_in_with_it(provider, open_page, alice):
    page = window(open_page, alice, javascript=False)
    page.goto("/accounts/oidc/")
    page.get_by_label("Password").fill(cast.PASSWORD)
    page.get_by_role("button", name="Link my account").click()
    authorize(page, "2")
    expect(page.get_by_text("Your account is linked.")).to_be_visible()

    page.context.clear_cookies()
    page.goto("/settings/")
    page.get_by_role("button", name="Continue with Homelab").click()
    authorize(page, "2")
    expect(page.get_by_label("Your name")).to_have_value("Alice")
