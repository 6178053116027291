"""The paper's site from end to end, as two people would meet it."""

from playwright.sync_api import expect
from rdflib import FOAF, Graph

from accounts.invitations import invite
from accounts.models import Member
from accounts.setup import setup_path
from movies.catalogue.starter import load_starter_films
from tests import cast
from tests.browsing import PHONE, assert_accessible


def join(page, link, name, button):
    page.goto(link)
    page.get_by_label("User name").fill(name)
    for label in ("Password", "Password (again)"):
        page.get_by_label(label, exact=True).fill(cast.PASSWORD)
    page.get_by_role("main").get_by_role("button", name=button).click()
    page.wait_for_url("**/welcome/")


def find_jaws(page):
    page.goto("/films/")
    page.get_by_role("main").get_by_role("searchbox").press_sequentially("jawz")
    page.wait_for_url("**q=jawz*")
    page.get_by_role("link", name="Jaws", exact=True).click()


def test_from_the_set_up_link_to_a_recommended_rating_and_foaf(open_page):
    load_starter_films()
    ada = open_page(timezone_id="Pacific/Auckland")
    ada.goto(setup_path())
    assert_accessible(ada)
    join(ada, setup_path(), "Ada", "Open the site")
    assert Member.objects.get().time_zone == "Pacific/Auckland"
    find_jaws(ada)
    ada.get_by_role("button", name="3.5 stars").focus()
    ada.keyboard.press("Enter")
    expect(ada.get_by_role("button", name="3.5 stars", pressed=True)).to_be_focused()
    ada.get_by_role("link", name="Write a review").click()
    ada.get_by_label("Your review").fill("A bigger boat *is* needed.")
    ada.get_by_role("button", name="Save review").click()
    ada.goto("/invitations/")
    ada.get_by_role("button", name="Make a link").click()

    zoe = open_page(viewport=PHONE)
    join(zoe, ada.get_by_label("Invitation link").input_value(), "zoe", "Join")
    zoe.get_by_role("main").get_by_role("link", name="Skip", exact=True).click()
    zoe.get_by_role("radio", name="8").check()
    zoe.get_by_role("button", name="Add friend").click()
    find_jaws(zoe)
    expect(zoe.locator("[data-recommended='3.5']")).to_contain_text("From 1 friend")
    expect(zoe.locator("#raters")).to_contain_text("Ada")
    expect(zoe.locator("[data-review-author=ada]")).to_contain_text("A bigger boat is needed.")
    assert_accessible(zoe)

    zoe.goto("/members/zoe/")
    with zoe.expect_download() as download:
        zoe.get_by_role("link", name="Download FOAF").click()
    graph = Graph().parse(download.value.path(), format="xml")
    (friend,) = graph.objects(predicate=FOAF.knows)
    assert "/members/ada/" in friend


def test_a_newcomer_needs_no_javascript(open_page, alice):
    page = open_page(javascript=False)
    page.goto("/accounts/login/")
    expect(page.get_by_role("button", name="Use a passkey")).to_be_hidden()
    join(page, invite(alice).get_absolute_url(), "zoe", "Join")
    page.get_by_role("main").get_by_role("link", name="Find friends").click()
    page.get_by_role("radio", name="8").check()
    page.get_by_role("button", name="Add friend").click()
    expect(page.get_by_role("link", name="Your trust: 8")).to_be_visible()
