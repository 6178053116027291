"""The club in the scene that every URL is walked over. Alice organises it, and all belong."""

from datetime import date, time, timedelta

from django.utils import timezone

from clubs.calendars import start_feed
from clubs.membership import join_club, start_club
from clubs.models import ClubChannel
from clubs.nights.answers import answer
from clubs.nights.discussion import add_message
from clubs.nights.planning import plan_night
from clubs.nights.scoring import score_night
from clubs.nights.times import Slot
from clubs.nights.voting import settle, vote, vote_for_date
from clubs.sheets.importing import import_sheet, read, upload_sheet
from movies.imports.reading.history import Answers
from notifications.models import Channel


class ClubLife:
    def __init__(self, members, films):
        alice, bob = members["alice"], members["bob"]
        self.alice, self.kes = alice, films[2]
        self.club = start_club(alice, "The Regulars", members=members.values())
        # With no real address, the walks can press its test button and reach nothing.
        self.channel = Channel.objects.create(service="discord", address="unset")
        ClubChannel.objects.create(club=self.club, channel=self.channel)
        self.feed = start_feed(bob)
        soon = [Slot(timezone.localdate() + timedelta(days), time(20)) for days in (7, 8)]
        self.night = plan_night(alice, "Friday", club=self.club, dates=soon, place="The attic")
        self.option = self.night.date_options.first()
        # Bob hosts this one, so that Alice and Chuck, who have a block, both see it.
        self.watched = self.watch(bob, films[0], date(2020, 5, 1), picker=members["chuck"])
        self.message = add_message(bob, self.watched, "Well?")
        add_message(bob, self.watched, "It was the shark", spoiler=True)
        everyone = " ".join(f"@{name}" for name in ("bob", "ada"))
        for name, member in members.items():
            said = add_message(
                member, self.watched, f"{name} greets {everyone}", reply_to=self.message.pk
            )
            add_message(bob, self.watched, "Quite", reply_to=said.pk)
            if name != "quillon":
                self.come(member, films[1])
        self._move_in(members)
        # Dated, and open to the whole club, so that it reaches calendars and the chat.
        plan_night(bob, "Next time", club=self.club, dates=soon[:1], picker=alice)

    def _move_in(self, members):
        """Each column waits for its member. A second sheet, of strangers, waits for its preview."""
        names = {name.title(): member for name, member in members.items()}
        text = f"Film,Year,Picker,{','.join(names)}\nKes,1973,Chuck{',7' * len(names)}\n"
        sheet = read(upload_sheet(self.alice, self.club, "a.csv", text.encode()), Answers())
        films = {sheet.lines[0].film: self.kes}
        import_sheet(self.alice, self.club, sheet, scale=10, people=names, films=films)
        self.column = self.club.columns.get(name="Alice")
        upload_sheet(self.alice, self.club, "b.csv", b"Film,Xan,Yao\nRan,8,odd\nIda,7,6\nZ,1,2\n")

    def watch(self, host, film, day, **details):
        details |= {"club": self.club, "dates": [Slot(day)], "has_happened": True}
        night = plan_night(host, "Last time", **details)
        settle(host, night, film)
        return night

    def come(self, member, film):
        answer(member, self.night)
        vote(member, self.night, film)
        vote_for_date(member, self.night, self.option.pk)

    def grow(self, member, film):
        join_club(member, self.club)
        self.come(member, film)
        score_night(member, self.watched, 5)
        add_message(member, self.watched, "@alice more", reply_to=self.message.pk)
        night = self.watch(member, film, date(2020, 6, 1), picker=member)
        score_night(member, night, 3)
        plan_night(member, "Another", club=self.club, picker=member)

    def queries(self):
        record = f"/clubs/{self.club.pk}/record/"
        sorted_by = [("club-record", f"{record}?sort={by}") for by in ("-mean", "picker", "@bob")]
        return [*sorted_by, ("night", f"{self.night.get_absolute_url()}?q=ida")]

    def values(self, url_name):
        """For the parameters of a URL pattern."""
        if url_name.startswith("night"):
            tokens = [self.night.token, self.watched.token]
            return {"token": tokens, "option_id": [self.option.pk], "message_id": [self.message.pk]}
        if url_name.startswith("club"):
            ids = {"club_id": [self.club.pk], "column_id": [self.column.pk]}
            return ids | {"token": [self.club.token], "channel_id": [self.channel.pk]}
        if url_name == "calendar-feed":
            return {"token": [self.feed.token]}
        return {"message_id": [self.message.pk]}
