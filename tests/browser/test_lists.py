import pytest
from playwright.sync_api import expect

from movies import lists
from movies.catalogue.starter import load_starter_films
from movies.views.list_items import PAGE_SIZE
from tests import cast
from tests.browsing import PHONE, assert_accessible


@pytest.mark.parametrize("javascript", [True, False])
def test_building_a_list(open_page, alice, javascript):
    load_starter_films()
    page = open_page(alice, javascript=javascript, viewport=PHONE)
    check = assert_accessible if javascript else lambda page: None  # axe is a script.
    titles = page.locator(".list-item .title")
    page.goto("/members/alice/lists/")
    page.get_by_role("link", name="Start a list").click()
    page.get_by_label("Title").fill("Sundays")
    page.get_by_role("button", name="Create list").click()
    for title in ("Jaws", "Casablanca", "Vertigo"):
        page.get_by_label("Title of the film").fill(title)
        page.get_by_label("Title of the film").press("Enter")
        expect(page.get_by_role("radio", name=title).first).to_be_checked()
        page.get_by_label("Note").fill(f"Why {title}")
        page.get_by_role("button", name="Add to list").click()
        expect(page.get_by_text(f"{title} is added.")).to_be_visible()

    page.get_by_role("button", name="Move up: Vertigo").press("Enter")
    expect(titles).to_have_text(["Jaws (1975)", "Vertigo (1958)", "Casablanca (1942)"])
    if javascript:
        expect(page.get_by_role("button", name="Move up: Vertigo")).to_be_focused()
    check(page)
    page.get_by_role("link", name="Edit or remove: Jaws").click()
    expect(page.get_by_label("Note")).to_have_value("Why Jaws")
    check(page)
    page.get_by_label("Place in the list").fill("3")
    page.get_by_role("button", name="Save").click()
    expect(titles).to_have_text(["Vertigo (1958)", "Casablanca (1942)", "Jaws (1975)"])


def test_dragging_within_and_across_pages(open_page, alice):
    film_list = lists.create_list(alice, "Long")
    for number in range(1, PAGE_SIZE + 2):
        lists.add_to_list(film_list, cast.film(f"Film {number}"))
    page = open_page(alice, viewport={"width": 1280, "height": 3400})
    page.goto(film_list.get_absolute_url())
    rows, titles = page.locator(".list-item"), page.locator(".list-item .title")
    rows.nth(2).locator(".thumb[draggable]").drag_to(rows.first)
    expect(titles.first).to_have_text("Film 3")
    rows.first.locator(".thumb[draggable]").drag_to(page.get_by_role("link", name="Next"))
    expect(titles).to_have_text(["Film 3"])
    assert "page=2" in page.url
    page.get_by_role("button", name="Move up").click()
    expect(titles).to_have_count(PAGE_SIZE)
    expect(titles.last).to_have_text("Film 3")


def test_moving_a_film_by_keyboard_keeps_the_view_and_the_focus(open_page, alice):
    film_list = lists.create_list(alice, "Long")
    for number in range(1, 26):
        lists.add_to_list(film_list, cast.film(f"Film {number}"))
    page = open_page(alice, viewport=PHONE)
    page.goto(film_list.get_absolute_url())
    button = page.get_by_role("button", name="Move up: Film 15")
    button.evaluate("button => button.scrollIntoView({block: 'center', behavior: 'instant'})")
    button.focus()
    scrolled = page.evaluate("scrollY")
    for place in (13, 12):
        page.keyboard.press("Enter")
        expect(page.locator(".list-item .title").nth(place)).to_have_text("Film 15")
        expect(button).to_be_focused()
        expect(button).to_be_in_viewport()
    assert page.evaluate("scrollY") == pytest.approx(scrolled, abs=PHONE["height"] / 2)
