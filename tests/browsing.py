"""Fixtures that drive the live site in a real Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.base import AXE_SCRIPT, AxeResults
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests import cast

PHONE = {"width": 375, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
PATIENCE_MS = 20_000
# After a click on a link, Playwright acts on the new page as soon as it shows, which can be before
# its deferred scripts have run. It waits for whatever is hidden.
HIDE_UNTIL_READY = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => (document.adoptedStyleSheets = []));
}"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="module")
def browser(request):
    """Playwright turns the back/forward cache off. An indirect parameter of True leaves it on."""
    keeps_pages = getattr(request, "param", False)
    ignored = ["--disable-back-forward-cache"] if keeps_pages else []
    # The headless shell is the same engine with no windows to draw, but it has no such cache.
    names = ["chromium", "chromium-browser"]
    names = names if keeps_pages else ["chromium-headless-shell", *names]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH")
    # Playwright runs an event loop in this thread, which Django takes for async code.
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        # Where there is no graphics card, imitating one slows each page.
        options = {"args": ["--disable-gpu"], "ignore_default_args": ignored}
        yield playwright.chromium.launch(executable_path=path, **options)


@pytest.fixture
def open_page(live_server, transactional_db, browser):
    """Opens a browser window, signed in as a member or not at all."""
    contexts = []

    def open_page(member=None, *, javascript=True, viewport=DESKTOP, **options):
        context = browser.new_context(
            base_url=live_server.url, java_script_enabled=javascript, viewport=viewport, **options
        )
        contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        if javascript:
            context.add_init_script(HIDE_UNTIL_READY)
        if member:
            name = settings.SESSION_COOKIE_NAME
            session = cast.signed_in(member).cookies[name].value
            context.add_cookies([{"name": name, "value": session, "url": live_server.url}])
        return context.new_page()

    yield open_page
    for context in contexts:
        context.close()


def assert_accessible(page):
    """axe finds no violation, and the page does not scroll sideways."""
    page.wait_for_load_state()
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE_SCRIPT)
    # Handing back what passed as well would take longer than the audit.
    audit = "axe.run({resultTypes: ['violations']}).then(({violations}) => ({violations}))"
    results = AxeResults(page.evaluate(audit))
    assert results.violations_count == 0, f"{page.url}\n{results.generate_report()}"
    overflow = page.evaluate("document.documentElement.scrollWidth - window.innerWidth")
    assert overflow <= 0, f"{page.url} scrolls sideways by {overflow} px"
