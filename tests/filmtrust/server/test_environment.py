from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from filmtrust.server import environment

READERS = {
    "FILMTRUST_URL": environment.site_url,
    "DATABASE_URL": environment.postgresql,
    "FILMTRUST_EMAIL_URL": environment.mail_server,
    "FILMTRUST_EMAIL_FROM": lambda: environment.mail_sender(""),
    "FILMTRUST_SECRET_KEY": lambda: environment.secret_key(None),
    "FILMTRUST_PROXIES": lambda: environment.number("FILMTRUST_PROXIES", 0, 9),
    "FILMTRUST_TMDB_TOKEN": lambda: environment.token("FILMTRUST_TMDB_TOKEN"),
    "FILMTRUST_WIKIDATA_QUERY_URL": lambda: environment.web_address(
        "FILMTRUST_WIKIDATA_QUERY_URL", ""
    ),
    "FILMTRUST_DATA_DIR": environment.data_dir,
}


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FILMTRUST_URL", "films.example.org"),
        ("FILMTRUST_URL", "https://example.org/films"),
        ("FILMTRUST_URL", "https://me:hunter2@example.org"),
        ("FILMTRUST_URL", "https://example.org:hunter2"),
        ("FILMTRUST_URL", "https://[::1"),
        ("DATABASE_URL", "hunter2"),
        ("DATABASE_URL", "mysql://me:hunter2@localhost/films"),
        ("DATABASE_URL", "postgres://me:hunter2/#@localhost/films"),
        ("DATABASE_URL", "postgres://me:hunter2@localhost"),
        ("FILMTRUST_EMAIL_URL", "imap://me:hunter2@example.org"),
        ("FILMTRUST_EMAIL_URL", "smtp://me:hunter2/@example.org"),
        ("FILMTRUST_EMAIL_FROM", "films"),
        ("FILMTRUST_SECRET_KEY", "hunter2"),
        ("FILMTRUST_PROXIES", "-1"),
        ("FILMTRUST_WIKIDATA_QUERY_URL", "query.example.org/sparql"),
        ("FILMTRUST_TMDB_TOKEN", "Bearer hunter2"),
        ("FILMTRUST_DATA_DIR", f"{__file__}/data"),
        ("FILMTRUST_DATA_DIR", "~no-such-user/data"),
    ],
)
def test_a_wrong_setting_is_named_and_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        READERS[name]()
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Films.Example.org:443/ ", "https://films.example.org"),
        ("http://[::1]:8000", "http://[::1]:8000"),
    ],
)
def test_the_address_is_spelt_as_an_origin(monkeypatch, typed, origin):
    monkeypatch.setenv("FILMTRUST_URL", typed)
    assert environment.site_url() == origin


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://a%40b:p%2F@example.org", {"user": "a@b", "password": "p/", "starttls": True}),
        ("smtps://example.org", {"port": 465, "ssl": True, "starttls": False}),
        ("smtp://example.org:465", {"ssl": True, "starttls": False}),
        ("smtp://localhost:25", {"ssl": False, "starttls": False}),
        ("smtp+insecure://relay", {"port": 25, "ssl": False, "starttls": False}),
    ],
)
def test_mail_is_encrypted_unless_it_stays_here_or_is_told_not_to_be(monkeypatch, url, expected):
    monkeypatch.setenv("FILMTRUST_EMAIL_URL", url)
    assert environment.mail_server().items() >= expected.items()


def test_racing_starts_agree_on_one_private_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        assert len(set(pool.map(environment.secret_key, [tmp_path] * 8))) == 1
    assert [path.name for path in tmp_path.iterdir()] == ["secret-key"]
    assert (tmp_path / "secret-key").stat().st_mode & 0o777 == 0o600
