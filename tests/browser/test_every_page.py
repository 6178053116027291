"""axe and sideways scrolling on every page: a phone in the light, and a desktop in the dark.

The pages are in German, whose words are the longest.
"""

from accounts.models import Member, SiteSettings
from clubs.models import Club, Night, NightMessage
from movies.models import Comment, Film, FilmList, ListItem, Review, Tag
from tests.browsing import DESKTOP, PHONE, assert_accessible
from tests.site.scene import Scene

LONG_WORD = "Donaudampfschifffahrtsgesellschaftskapitaenswitwenrentenamt"


def lengthen_everything():
    Member.objects.update(display_name=LONG_WORD, bio=LONG_WORD)
    Film.objects.update(title=f"{LONG_WORD} or: How I Learned to Stop", directors=[LONG_WORD])
    FilmList.objects.update(title=LONG_WORD, description=LONG_WORD)
    ListItem.objects.update(note=LONG_WORD)
    Tag.objects.update(name=LONG_WORD)
    Night.objects.update(title=LONG_WORD, place=LONG_WORD, theme=LONG_WORD, note=LONG_WORD)
    Club.objects.update(name=LONG_WORD)
    SiteSettings.objects.update_or_create(pk=1, defaults={"club_name": LONG_WORD})
    for model in (Review, Comment, NightMessage):
        model.objects.update(text=f"{LONG_WORD}\n\n    {LONG_WORD * 2}")


def faults_of(page):
    for viewport, color_scheme in ((PHONE, "light"), (DESKTOP, "dark")):
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        try:
            assert_accessible(page)
        except AssertionError as fault:
            yield f"{color_scheme}: {fault}"


def test_every_page_is_accessible_and_fits(open_page):
    scene = Scene()
    lengthen_everything()
    waiting = [*scene.addresses(["alice", "bob"]), ("not-found", "/nowhere/")]
    checked, faults = set(), []
    for viewer in ("alice", "ada", None):
        client = scene.client(viewer)
        page = open_page(viewer and scene[viewer], locale="de")
        page.on("pageerror", lambda error: faults.append(str(error)))
        for name, address in waiting:
            # A visitor's pages differ enough from a member's to be looked at again.
            key = (name, viewer is None and name in ("home", "film", "member", "review"))
            if key in checked:
                continue
            response = client.get(address)
            opens = response.status_code == 200 or name == "not-found"
            if opens and b"<html" in response.content:
                page.goto(address)
                faults.extend(faults_of(page))
                checked.add(key)
    assert not faults, "\n".join(faults)
    assert len(checked) > 60
