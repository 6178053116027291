"""All settings. Operators set environment variables; docs/operating.md lists them."""

import os
import secrets
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
import platformdirs

django_stubs_ext.monkeypatch()

# A wheel keeps templates, static files and fixtures inside the package; a checkout, beside it.
_package = Path(__file__).resolve().parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = Path(os.environ.get("FILMTRUST_DATA_DIR") or platformdirs.user_data_dir("filmtrust"))
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))

_secret_file = DATA_DIR / "secret-key"
if not _secret_file.exists():
    _secret_file.write_text(secrets.token_urlsafe(50))
SECRET_KEY = os.environ.get("FILMTRUST_SECRET_KEY") or _secret_file.read_text()

DEBUG = False
DEMO = False
SITE_URL = os.environ.get("FILMTRUST_URL", "").rstrip("/")
ALLOWED_HOSTS = [urlsplit(SITE_URL).hostname] if SITE_URL else ["localhost", "127.0.0.1", "[::1]"]
SENDS_MAIL = False
TMDB_TOKEN = os.environ.get("FILMTRUST_TMDB_TOKEN", "")
TMDB_API_URL = "https://api.themoviedb.org/3"
WIKIDATA_API_URL = "https://www.wikidata.org/w/api.php"
WIKIDATA_QUERY_URL = "https://query.wikidata.org/sparql"

INSTALLED_APPS = [
    "filmtrust",
    "recommend",
    "movies",
    "social",
    "accounts",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "filmtrust.middleware.SignInRequiredMiddleware",
    "filmtrust.middleware.MemberMiddleware",
    "filmtrust.middleware.RefusalMiddleware",
]

ROOT_URLCONF = "filmtrust.urls"
CSRF_FAILURE_VIEW = "filmtrust.views.errors.csrf_failure"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": dj_database_url.config(conn_max_age=None)
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "filmtrust.sqlite3",
        "CONN_MAX_AGE": None,
        # Writers queue for the lock instead of failing, and a commit survives a power cut.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
CACHES = {
    # Shared by all workers, for the limits that guard accounts.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend"}}

# Pages

USE_I18N = False
TIME_ZONE = "UTC"
FORM_RENDERER = "accounts.common.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "accounts.templatetags.members",
                "accounts.templatetags.navigation",
                "movies.templatetags.films",
                "recommend.templatetags.cards",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

# Members

AUTH_USER_MODEL = "accounts.Member"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_PRESERVE_USERNAME_CASING = False
