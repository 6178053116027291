import pytest
from playwright.sync_api import expect

from movies.reviews import write_review


@pytest.mark.parametrize("javascript", [True, False])
def test_liking_and_commenting_reach_the_author(open_page, alice, bob, jaws, javascript):
    write_review(alice, jaws, "The tank explodes", spoiler=True)
    page = open_page(bob, javascript=javascript)
    page.goto(jaws.get_absolute_url())
    page.get_by_role("button", name="Like").click()
    expect(page.get_by_role("button", name="Like · 1", pressed=True)).to_be_visible()
    expect(page.get_by_text("The tank explodes")).to_have_count(0)
    page.get_by_role("link", name="Read it anyway").click()
    expect(page.get_by_text("The tank explodes")).to_be_visible()
    page.get_by_label("Add a comment").fill("It *really* does")
    page.get_by_role("button", name="Post comment").click()
    expect(page.get_by_text("It really does")).to_be_visible()

    author = open_page(alice, javascript=javascript)
    author.goto("/")
    author.get_by_role("link", name="Notifications, some unread").click()
    expect(author.get_by_text("Bob commented on your review of Jaws")).to_be_visible()
    if not javascript:
        author.get_by_role("button", name="Mark all as read").click()
    expect(author.get_by_role("button", name="Mark all as read")).to_have_count(0)
    author.reload()
    expect(author.get_by_role("link", name="some unread")).to_have_count(0)
