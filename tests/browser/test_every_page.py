"""axe and the width of a phone, on every page, and in both colour schemes."""

import pytest

from tests.browsing import DESKTOP, PHONE, assert_accessible
from tests.site.scene import Scene


@pytest.mark.parametrize(
    ("viewport", "color_scheme"), [(PHONE, "light"), (DESKTOP, "dark")], ids=["phone", "dark"]
)
def test_every_page_is_accessible_and_fits(open_page, viewport, color_scheme):
    scene = Scene()
    waiting = [*scene.addresses(["alice", "bob"]), ("not-found", "/nowhere/")]
    checked = set()
    for viewer in ("alice", "ada", None):
        client = scene.client(viewer)
        page = open_page(viewer and scene[viewer], viewport=viewport, color_scheme=color_scheme)
        errors = []
        page.on("pageerror", lambda error, errors=errors: errors.append(error))
        for name, address in waiting:
            # A visitor's pages differ enough from a member's to be looked at again.
            key = (name, viewer is None and name in ("home", "film", "member", "review"))
            if key in checked:
                continue
            response = client.get(address)
            opens = response.status_code == 200 or name == "not-found"
            if opens and b"<html" in response.content:
                page.goto(address)
                assert_accessible(page)
                checked.add(key)
        assert errors == []
    assert len(checked) > 60
