from clubs.nights.answers import invite
from clubs.nights.discussion import add_message, delete_message
from clubs.nights.planning import plan_night
from filmtrust.moderation.models import Report
from filmtrust.moderation.reports import send_report
from social.friendships import block
from tests import cast
from tests.clubs.helpers import fresh, news, refusal


def test_those_mentioned_or_answered_are_told_once(night, alice, bob, chuck, admin):
    first = add_message(bob, night, "Snacks?")
    news(bob), news(chuck)
    for _ in range(2):
        add_message(alice, night, "@bob ask @ada or @Chuck.", reply_to=first.pk, key="k")
    assert (news(bob), news(chuck)) == (["night_replied"], ["night_mentioned"])
    assert (night.messages.count(), admin.events.count()) == (2, 0)


def test_a_guest_is_mentioned_by_first_name_unless_it_is_a_user_name(night, alice, bob):
    ines = cast.member("ifw", display_name="Inés Whitlock")
    other_bob = cast.member("rt", display_name="Bob Tan")
    invite(alice, night, [ines, other_bob])
    for text in ("@Ines, chairs?", "Thanks, @inés."):
        news(ines)
        add_message(alice, night, text)
        assert news(ines) == ["night_mentioned"]
    news(bob), news(other_bob)
    add_message(alice, night, "@bob")
    assert (news(bob), news(other_bob)) == (["night_mentioned"], [])


def test_a_spoiler_is_folded_away_and_left_out_of_the_bell(night, alice, bob):
    add_message(alice, night, "@bob the shark dies", spoiler=True)
    client = cast.signed_in(bob)
    assert "shark" not in client.get("/notifications/").text
    assert "Show it</summary><div" in client.get(night.get_absolute_url()).text


def test_a_block_hides_messages_and_stops_mentions(night, bob, chuck):
    block(chuck, bob)
    news(chuck)
    message = add_message(fresh(bob), night, "@chuck hello")
    assert news(chuck) == []
    assert cast.signed_in(chuck).get(message.get_absolute_url()).status_code == 404


def test_guests_post_and_the_author_or_the_host_deletes(night, alice, bob, chuck, admin):
    assert refusal(add_message, admin, night, "Hello") == "not_a_guest"
    message = add_message(bob, night, "Hello")
    assert refusal(delete_message, chuck, message) == "not_host"
    delete_message(alice, message)
    assert not night.messages.exists()


def test_a_report_of_a_member_quotes_what_they_said_at_the_reporters_nights(night, bob, chuck):
    add_message(bob, night, "Something vile")
    add_message(bob, plan_night(bob, "Elsewhere"), "Not for Chuck")
    assert send_report(chuck, bob, "Rude").text.split("\n\n---\n\n") == ["Bob", "Something vile"]


def test_deleting_a_message_asks_first(night, bob):
    address = add_message(bob, night, "Hello").get_absolute_url() + "delete/"
    client = cast.signed_in(bob)
    assert "Delete your message?" in client.get(address).text
    assert night.messages.exists()
    assert [client.post(address).url for _ in range(2)] == [night.get_absolute_url()] * 2
    assert not night.messages.exists()


def test_a_moderator_who_is_no_guest_reads_and_removes_only_a_reported_message(
    night, bob, chuck, admin
):
    message = add_message(bob, night, "Something vile")
    report, remove = f"/messages/{message.pk}/report/", f"/admin/messages/{message.pk}/remove/"
    moderator, reporter = cast.signed_in(admin), cast.signed_in(chuck)
    assert [moderator.get(address).status_code for address in (report, remove)] == [404, 404]
    assert report in reporter.get(night.get_absolute_url()).text
    block(bob, chuck)
    reporter.post(report, {"reason": "Rude"})
    queue = moderator.get("/admin/").text
    assert "Something vile" in queue
    assert remove in queue
    assert "Remove Bob’s message?" in moderator.get(remove).text

    assert moderator.post(remove, {"note": "Be kind"}).url == "/admin/"
    assert (night.messages.count(), Report.objects.count()) == (0, 0)
    assert "a message of yours" in cast.signed_in(bob).get("/notifications/").text
    assert "removed the message" in reporter.get("/notifications/").text
    assert "removed a message by Bob" in moderator.get("/admin/log/").text


def test_a_moderator_at_the_night_removes_on_the_record_and_stays_there(alice, bob, admin):
    night = plan_night(alice, "Friday", invited=[bob, admin])
    message = add_message(bob, night, "Something vile")
    assert refusal(delete_message, admin, message) == "not_host"
    response = cast.signed_in(admin).post(f"/admin/messages/{message.pk}/remove/", {"note": ""})
    assert response.url == night.get_absolute_url()
    assert "moderated" in news(bob)
