"""Two weeks of a club on its members' phones, with the mail and the chat messages that they get."""

import re

import pytest
from icalendar import Calendar
from playwright.sync_api import expect

from clubs.membership import start_club
from clubs.nights.reminders import send_reminders
from filmtrust.home.digest import queue_digests
from social.friendships import set_trust
from tests import cast
from tests.browsing import PHONE, assert_accessible
from tests.notifications.services import confirm_addresses, deliver


class Phone:
    def __init__(self, page, javascript):
        self.page, self.javascript = page, javascript

    def tap(self, name, role="button"):
        self.page.get_by_role("main").get_by_role(role, name=name, exact=True).first.tap()

    def choose(self, name):
        """Taps a button that stays on its page, and waits until it is shown as chosen."""
        self.tap(name)
        expect(self.page.get_by_role("button", name=name, pressed=True).first).to_be_visible()

    def fill(self, **fields):
        for label, value in fields.items():
            self.page.get_by_label(label, exact=True).fill(value)

    def find_film(self, title):
        self.page.locator("#another-title").fill(title)
        self.tap("Find")
        self.page.wait_for_url("**q=*")

    def follow(self, mail):
        self.page.goto(re.search(r"http://\S+", mail.get_content())[0])

    def sees(self, text, *, audit=False):
        """axe is slow, so settings pages are left to `test_every_page` where it reaches them."""
        expect(self.page.get_by_role("main")).to_contain_text(text)
        if audit and self.javascript:  # axe is a script.
            assert_accessible(self.page)


class Fortnight:
    """Ada organises the club. Bob and Chuck belong to it."""

    def __init__(self, phones, club, clock, mail_server, chat_server):
        self.ada, self.bob, self.chuck = phones
        self.club, self.clock = club.get_absolute_url(), clock
        self.mail_server, self.chat_server = mail_server, chat_server

    def told(self, *, chat=(), **subjects):
        """Checks all that was sent since the last look. Returns each member's last mail."""
        deliver()
        mails = self.mail_server.take()
        got = {}
        for mail in mails:
            subject = mail["Subject"].strip().removeprefix("[FilmTrust] ")
            got.setdefault(mail["To"].partition("@")[0], []).append(subject)
        assert got == subjects
        posted = [each.body["content"].partition("\n")[0] for each in self.chat_server.received]
        self.chat_server.received.clear()
        assert posted == list(chat)
        return {mail["To"].partition("@")[0]: mail for mail in mails}

    def at(self, moment):
        self.clock(moment)
        send_reminders()
        queue_digests()

    def connect_the_chat(self):
        ada = self.ada
        ada.page.goto(self.club)
        ada.tap("Settings", "link")
        ada.tap("Connect Discord, Slack or ntfy", "link")
        ada.fill(Address=f"{self.chat_server.url}/api/webhooks/1/secret")
        ada.tap("Connect")
        ada.tap("Send a test")
        ada.sees("The test message was sent.", audit=True)
        self.told(chat=["This is a test. News of the nights of The Regulars will appear here."])

    def plan_the_first_night(self):
        ada, bob, chuck = self.ada, self.bob, self.chuck
        ada.page.goto(self.club)
        ada.tap("Plan the first night", "link")
        ada.fill(Name="Film night", Date="2031-03-21", Hour="19:30", Place="the attic")
        ada.page.get_by_label("Whose pick is it?").select_option("bob")
        ada.sees("The whole club is invited.", audit=True)
        ada.tap("Plan the night")
        ada.sees("Are you coming?")
        invited = "Ada invited you to Film night. It is on Friday 21 March, 19:30."
        mails = self.told(
            bob=[invited, "It is your turn to pick the film for Film night."],
            chuck=[invited],
            chat=["Film night is planned for Friday 21 March, 19:30, at the attic."],
        )
        chuck.follow(mails["chuck"])
        chuck.choose("Maybe")
        bob.page.goto("/")
        bob.sees("Next movie night")
        bob.page.get_by_role("link", name="Pick the film for Film night.").tap()
        bob.choose("Yes")
        bob.find_film("jaws")
        bob.sees("It’s your pick", audit=True)
        bob.tap("Watch this: Jaws")
        bob.sees("We’re watching")
        settled = ["The film for Film night is settled: Jaws (1975)."]
        answers = ["Chuck may come to Film night.", "Bob is coming to Film night."]
        self.told(ada=answers + settled, chuck=settled, chat=settled)

    def move_it_and_talk(self):
        ada, chuck = self.ada, self.chuck
        chuck.page.goto("/settings/calendar/")
        chuck.tap("Make my calendar’s address")
        chuck.sees("Revoke this address", audit=True)
        self.feed = chuck.page.get_by_label("Your calendar’s address").input_value()
        ada.tap("Edit and invite", "link")
        ada.fill(Hour="20:00")
        ada.tap("Save")
        ada.sees("Friday 21 March, 20:00")
        ada.page.locator("#discussion textarea").fill("@chuck bring a chair")
        ada.tap("Post")
        ada.sees("@ada")
        moved = "Film night has moved. It is now on Friday 21 March, 20:00, at the attic."
        mention = "Ada mentioned you in the discussion of Film night. “@chuck bring a chair”"
        self.told(bob=[moved], chuck=[moved, mention], chat=[moved])
        assert self.calendar() == [("Film night: Jaws (1975)", "21 20:00")]

    def calendar(self):
        events = Calendar.from_ical(self.chuck.page.request.get(self.feed).body()).walk("VEVENT")
        return [(event["summary"], f"{event.start:%d %H:%M}") for event in events]

    def everyone_hears(self, sentence):
        return self.told(ada=[sentence], bob=[sentence], chuck=[sentence], chat=[sentence])

    def score(self, film, stars):
        mails = self.everyone_hears(f"It is time to score {film}.")
        for name, given in stars.items():
            getattr(self, name).follow(mails[name])
            getattr(self, name).choose(given)

    def digest_and_unsubscribe(self):
        mails = self.told(ada=["Your week"], chuck=["Your week"], bob=["Your week"])
        assert "Pick the film for" in mails["ada"].get_content()
        self.bob.page.goto(mails["bob"]["List-Unsubscribe"].strip(" <>"))
        self.bob.sees("The weekly digest")
        self.bob.tap("Stop this kind")
        self.bob.sees("You are unsubscribed")
        self.bob.tap("Choose what is mailed to you", "link")
        expect(self.bob.page.get_by_label("The weekly digest")).to_have_value("never")
        self.bob.sees("Notifications by mail")

    def plan_the_next_one(self):
        self.chuck.tap("Plan the next one", "link")
        self.chuck.tap("Plan the night")
        self.chuck.sees("Friday 28 March, 20:00")
        invited = "Chuck invited you to Film night. It is on Friday 28 March, 20:00."
        self.told(
            ada=[invited, "It is your turn to pick the film for Film night."],
            bob=[invited],
            chat=["Film night is planned for Friday 28 March, 20:00, at the attic."],
        )

    def vote(self):
        ada, bob = self.ada, self.bob
        ada.page.goto("/")
        ada.sees("2 friends watched Jaws", audit=True)
        ada.page.get_by_role("link", name="Pick the film for Film night.").tap()
        ada.tap("Open a vote")
        ada.sees("Answer yes or maybe, and you can vote.")
        opened = ["Voting is open for Film night."]
        bob.follow(self.told(bob=opened, chuck=opened, chat=opened)["bob"])
        bob.choose("Yes")
        bob.find_film("kes")
        bob.choose("Vote for Kes")
        ada.page.reload()
        ada.tap("Watch this: Kes")
        ada.sees("We’re watching")
        settled = ["The film for Film night is settled: Kes (1969)."]
        self.told(bob=settled, chuck=["Bob is coming to Film night.", *settled], chat=settled)


@pytest.mark.parametrize("javascript", [True, False])
def test_from_planning_to_the_record(
    open_page, live_server, settings, clock, mail_server, chat_server, javascript
):
    settings.SITE_URL, settings.SESSION_COOKIE_AGE = live_server.url, 30 * 24 * 60 * 60
    ada = cast.member("ada", display_name="Ada", role="administrator")
    friends = [cast.member(name.lower(), display_name=name) for name in ("Bob", "Chuck")]
    cast.film("Jaws", 1975), cast.film("Kes", 1969)
    for friend in friends:
        set_trust(ada, friend, 7)
    club = start_club(ada, "The Regulars", members=friends)
    confirm_addresses(ada, *friends)
    phones = [
        Phone(open_page(member, javascript=javascript, viewport=PHONE, has_touch=True), javascript)
        for member in (ada, *friends)
    ]
    weeks = Fortnight(phones, club, clock, mail_server, chat_server)

    weeks.connect_the_chat()
    weeks.plan_the_first_night()
    weeks.at("2031-03-19 12:00")
    weeks.move_it_and_talk()
    weeks.at("2031-03-20 20:01")
    weeks.everyone_hears("Film night is tomorrow: Friday 21 March, 20:00.")
    weeks.at("2031-03-21 23:01")
    weeks.score("Jaws (1975)", {"ada": "3 stars", "bob": "4 stars", "chuck": "2 stars"})
    weeks.chuck.sees("Everyone’s stars", audit=True)

    weeks.plan_the_next_one()
    weeks.at("2031-03-24 08:30")
    weeks.digest_and_unsubscribe()
    weeks.vote()
    weeks.at("2031-03-27 20:01")
    weeks.everyone_hears("Film night is tomorrow: Friday 28 March, 20:00.")
    weeks.at("2031-03-28 23:01")
    weeks.score("Kes (1969)", {"ada": "4 stars", "bob": "3 stars"})
    weeks.at("2031-03-31 08:30")
    assert "Score Kes (1969)." in weeks.told(chuck=["Your week"])["chuck"].get_content()
    assert [title for title, _ in weeks.calendar()] == [
        "Film night: Kes (1969)",
        "Film night: Jaws (1975)",
    ]

    weeks.bob.tap("See the club’s record", "link")
    weeks.bob.sees("Picked by", audit=True)
    expect(weeks.bob.page.locator("tbody th")).to_have_text(["Kes (1969)", "Jaws (1975)"])
    expect(weeks.bob.page.locator("td.mean")).to_have_text(["3.5", "3.0"])
