from datetime import date

import pytest
from django.core import mail
from django.template import engines
from django.urls import reverse
from django.utils import translation

from accounts.administration import update_site
from accounts.languages import forget_site_language
from accounts.models import Member
from notifications.delivery import sending
from notifications.models import Delivery
from tests import cast

pytestmark = pytest.mark.django_db


def speak(language):
    update_site(club_name="", anyone_may_join=False, language=language)
    forget_site_language()  # A test's transaction never commits.


@pytest.mark.parametrize(
    ("chosen", "browser", "shown"),
    [
        ("es", "de", "es"),
        ("", "de-AT,en;q=0.5", "de"),
        ("", "ja,en-GB;q=0.5", "en"),
        ("", "ja,de;q=0", "fr"),
        ("", "*", "fr"),
        ("", ";;=", "fr"),
        ("", "", "fr"),
    ],
)
def test_the_member_chooses_then_the_browser_then_the_site(chosen, browser, shown):
    speak("fr")
    client = cast.signed_in(cast.member("alice", language=chosen))
    response = client.get("/settings/", headers={"Accept-Language": browser})
    assert f'<html lang="{shown}">' in response.text
    assert "Accept-Language" in response["Vary"]
    assert translation.get_language() == "en"


@pytest.mark.parametrize(("language", "status", "stored"), [("de", 302, "de"), ("xx", 400, "")])
def test_a_member_sets_their_language(language, status, stored):
    client = cast.signed_in(cast.member("alice"))
    profile = {"is_public": "False", "time_zone": "UTC", "language": language}
    assert client.post("/settings/", profile).status_code == status
    assert Member.objects.get().language == stored


def test_mail_follows_its_reader_and_a_chat_the_site(monkeypatch):
    speak("fr")
    written_in = []
    monkeypatch.setattr(
        "notifications.mail.write_event", lambda _: written_in.append(translation.get_language())
    )
    for reader in (cast.member("alice", language="de"), cast.member("bob"), None):
        sending._attempt(Delivery(kind=Delivery.Kind.EVENT, recipient=reader))
    assert written_in == ["de", "fr", "fr"]


def test_one_template_serves_each_language_in_turn():
    template = engines["django"].from_string('{% translate "May" %} {% translate month %}')
    for language, month, written in (
        ("de", "June", "Mai Juni"),
        ("de", "July", "Mai Juli"),
        ("en", "July", "May July"),
    ):
        with translation.override(language):
            assert template.render({"month": month}) == written


def test_a_reset_mail_is_in_its_readers_language(client, settings, monkeypatch):
    settings.SENDS_MAIL = True
    cast.member("alice", language="es", email="alice@example.org", email_state="verified")
    sent_in = []
    monkeypatch.setattr(
        mail.EmailMessage, "send", lambda message: sent_in.append(translation.get_language())
    )
    client.post(reverse("account_reset_password"), {"email": "alice@example.org"})
    assert sent_in == ["es"]


@pytest.mark.parametrize(
    ("language", "written"),
    [
        ("en", "The Godfather (1972); 1234; 1,234; 3.5; 3.5; 1 May 2020; A, B and &lt;"),
        ("de", "Der Pate (1972); 1234; 1.234; 3,5; 3.5; 1. Mai 2020; A, B und &lt;"),
        ("es", "The Godfather (1972); 1234; 1\xa0234; 3,5; 3.5; 1 de mayo de 2020; A, B y &lt;"),
    ],
)
def test_titles_numbers_dates_and_lists_follow_the_language(language, written):
    template = engines["django"].from_string(
        "{{ film }}; {{ 1234 }}; {{ 1234|intcomma }}; {{ 7|star_number }}; {{ 7|as_stars }}; "
        '{{ day|date:"DATE_FORMAT" }}; {{ names|listed }}'
    )
    film = cast.film("The Godfather", 1972, local_titles={"de": "Der Pate"})
    with translation.override(language):
        assert template.render({"film": film, "day": date(2020, 5, 1), "names": "AB<"}) == written
