import pytest

from tests import cast


@pytest.mark.parametrize(
    ("accept", "answer"),
    [
        ("", "text/html"),
        ("*/*", "text/html"),
        ("text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8", "text/html"),
        ("image/png", "text/html"),
        (";;,q=,/;q=nan", "text/html"),
        ("application/rdf+xml", "application/rdf+xml"),
        ("application/rdf+xml, */*;q=0.1", "application/rdf+xml"),
        ("text/html;q=0.5, text/turtle", "text/turtle"),
        ("text/turtle;q=0.5, text/html", "text/html"),
        ("text/turtle;q=0", "text/html"),
        ("text/turtle;name*=unknown'en'%41", "text/turtle"),
        ("text/turtle; charset=utf-8", "text/turtle"),
        ('text/turtle;q=0.2, application/ld+json;profile="expanded"', "application/ld+json"),
    ],
)
def test_accept_chooses_between_a_page_and_its_document(alice, jaws, accept, answer):
    for url in ("/members/alice/", jaws.get_absolute_url()):
        response = cast.signed_in(alice).get(url, headers={"accept": accept})
        assert response["Content-Type"] == f"{answer}; charset=utf-8"
        assert "Accept" in response["Vary"]


def test_a_hidden_profile_answers_like_a_missing_one(client, alice):
    hidden, missing = (
        client.get(f"/members/{name}/", headers={"accept": "text/turtle"})
        for name in ("alice", "nobody")
    )
    # The page's Sign in link repeats the address that was asked for.
    expected = missing.text.replace("next=/members/nobody/", "next=/members/alice/")
    assert (hidden.status_code, hidden.text) == (404, expected)


def test_the_private_download_needs_a_sign_in_and_is_never_stored(client, alice):
    assert client.get("/settings/private-foaf.ttl").status_code == 302
    response = cast.signed_in(alice).get("/settings/private-foaf.ttl")
    assert "no-store" in response["Cache-Control"]
    assert response["Content-Disposition"] == 'attachment; filename="alice-private.ttl"'
