"""Run inside a site: every kind of write, as the form or call that a member would send.

None of them makes the site call another server, as a chat channel or an outside source would.
"""

import random
from datetime import timedelta

from django.core.exceptions import ObjectDoesNotExist
from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Invitation, Member
from clubs.models import Club, DateOption, Guest, Night
from connect.media_servers.servers import connect_server, servers_of
from connect.models import Play
from movies.models import Comment, Film, FilmList, Import, ListItem, Review, Viewing
from notifications.models import Event
from tests.serving import PASSWORD

NEWEST = 4  # Everyone picks among so few rows that their writes collide.

# Each is an address and its fields. A name in braces is one of `Choices`.
FORMS = """
/films/{film}/rate/ stars={stars}
/films/{film}/rate/ stars={stars} only_me=on
/films/{film}/rate/clear/
/films/{film}/mark/ add={mark}
/films/{film}/mark/ remove={mark}
/films/{film}/only-me/ hide=on
/films/{film}/only-me/ share=on
/films/{film}/only-me/ share_everything=on
/films/{film}/log/ watched_on={today} stars={stars} tags=club text={word}
/viewings/{my_viewing}/edit/ watched_on={today} stars={stars}
/viewings/{my_viewing}/delete/
/films/{film}/review/ text={word}
/reviews/{my_review}/edit/ text={word}
/reviews/{my_review}/delete/
/reviews/{review}/like/
/reviews/{review}/unlike/
/reviews/{review}/comment/ text={word}
/reviews/{review}/report/ reason={word}
/comments/{my_comment}/delete/
/lists/new/ title={word}
/lists/{my_list}/edit/ title={word} only_me=on
/lists/{my_list}/share/
/lists/{my_list}/delete/
/films/{film}/lists/ film_list={my_list}
/list-items/{my_item}/move/ number=1
/list-items/{my_item}/remove/
/for-you/{film}/answer/ answer=dismiss
/films/add/ title={word} year=1999 is_new=on
/imports/ file={history}
/imports/{my_preview}/ start=on
/imports/{my_import}/undo/
/export/
/members/{other}/trust/ trust={trust}
/members/{other}/trust/remove/
/members/{other}/block/
/members/{blocked}/unblock/
/settings/ display_name={word} time_zone=UTC is_public=True
/notifications/read/ events={my_event}
/invitations/ max_uses=10 days=7
/clubs/new/ name={word} names={other}
/clubs/join/{club_link}/
/clubs/{my_club}/plan/ title={word} date={today} time=00:00 has_happened=on
/clubs/{my_club}/members/{clubmate}/promote/
/clubs/{my_club}/members/{clubmate}/remove/
/clubs/{my_club}/leave/
/clubs/{my_club}/delete/
/nights/new/ title={word} names={other} date={today}
/nights/new/ title={word} names={other} date={tomorrow} date2={next_week}
/nights/{night}/answer/ answer={answer}
/nights/{my_night}/films/{film}/vote/
/nights/{my_night}/films/{film}/unvote/
/nights/{hosted}/films/{film}/settle/
/nights/{night_and_date}/vote/
/nights/{my_night}/discussion/ text={word}
/nights/{watched}/score/ stars={stars}
/nights/{watched}/score/share/
/nights/{hosted}/call-off/
/nights/{hosted}/delete/
PUT /api/v1/films/{film}/rating stars={stars}
DELETE /api/v1/films/{film}/rating
PUT /api/v1/friends/{other} trust={trust}
POST /api/v1/films/{film}/diary stars={stars} review="{word}"
/plays/{my_play}/rate/ stars={stars} share=on
""".strip().splitlines()
FORMS.append(
    'POST /webhook/{server} NotificationType="PlaybackStop" NotificationUsername="me" '
    'ItemType="Movie" PlayedToCompletion=true Name="{word}" Year=1999 Provider_tmdb={tmdb_id}'
)
MODERATION = """
/admin/merge/{added_film}/into/{film}/
/admin/members/{other}/suspend/
/admin/members/{suspended}/restore/
/admin/reviews/{review}/remove/
/admin/comments/{comment}/remove/
/films/{added_film}/edit/ title={word} year=2000
""".strip().splitlines()
LEAVING = f"/settings/delete/ password={PASSWORD}"
JOINING = f"/join/{{invitation}}/ username={{word}} password1={PASSWORD} password2={PASSWORD}"


class Choices:
    """What one member would pick for each blank. Raises ObjectDoesNotExist if there is none."""

    def __init__(self, me: Member, others: list[str], films: list[int]) -> None:
        added = Film.objects.filter(member_added=True, private=False)
        nights, today = Night.objects.of(me), timezone.localdate()
        self.me = me
        self.options = {
            "other": [name for name in others if name != me.username],
            "stars": [half_stars / 2 for half_stars in range(1, 9)],
            "trust": range(1, 11),
            "mark": ["seen", "watchlist", "favourite"],
            "answer": Guest.ANSWERS,
            "today": [today],
            "tomorrow": [today + timedelta(1)],
            "next_week": [today + timedelta(7)],
            "word": [f"w{random.getrandbits(48):x}"],
            "film": random.choice([films, added]),
            "added_film": added,
            "tmdb_id": range(9_000_000, 9_000_000 + NEWEST),
            "my_play": Play.objects.filter(member=me),
            "review": Review.objects.visible_to(me),
            "comment": Comment.objects.visible_to(me),
            "my_review": Review.objects.filter(member=me),
            "my_comment": Comment.objects.filter(member=me),
            "my_viewing": Viewing.objects.filter(member=me),
            "my_list": FilmList.objects.filter(member=me),
            "my_item": ListItem.objects.filter(film_list__member=me),
            "my_preview": me.imports.filter(state=Import.State.PREVIEW),
            "my_import": me.imports.filter(state=Import.State.DONE),
            "my_event": Event.objects.filter(recipient=me),
            "my_club": Club.objects.visible_to(me),
            "club_link": Club.objects.values_list("token"),
            "clubmate": Member.objects.filter(memberships__club__memberships__member=me)
            .exclude(pk=me.pk)
            .values_list("username"),
            "blocked": me.blocks.values_list("blocked__username"),
            "suspended": Member.objects.filter(is_active=False).values_list("username"),
            "invitation": Invitation.objects.usable().values_list("token"),
            "night": Night.objects.values_list("token"),
            "my_night": nights.values_list("token"),
            "hosted": nights.filter(host=me).values_list("token"),
            "watched": nights.watched().values_list("token"),
            "night_and_date": DateOption.objects.filter(night__in=nights).values_list(
                "night__token", "pk"
            ),
        }

    def __getitem__(self, blank: str) -> object:
        if blank == "server":
            servers_of(self.me).delete()
            return connect_server(self.me, "jellyfin", "me", only_me=random.random() < 0.5)
        if blank == "history":
            titles = Film.objects.filter(member_added=True).order_by("-pk")[:NEWEST]
            rows = (f"{film.title},{film.year},{random.randint(6, 10)}\n" for film in titles)
            return f"Title,Year,Rating10\n{''.join(rows)}{self['word']},1999,9\n"
        options = self.options[blank]
        if not isinstance(options, QuerySet):
            return random.choice(options)
        if not (rows := list(options.order_by("-pk")[:NEWEST])):
            raise ObjectDoesNotExist(blank)
        row = random.choice(rows)
        return "/dates/".join(map(str, row)) if isinstance(row, tuple) else row.pk
