"""All settings. Operators set environment variables; docs/operating.md lists them."""

import os
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from common.queues import QUEUES
from filmtrust.server import environment

django_stubs_ext.monkeypatch()

# A wheel keeps templates, static files and other assets inside the package; a checkout, beside it.
_package = Path(__file__).resolve().parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

DATA_DIR = environment.data_dir()
os.environ.setdefault("NUMBA_CACHE_DIR", str(DATA_DIR / "compiled"))
# The matrices are small. More threads only spin after each product, and starve the other workers.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
SECRET_KEY = environment.secret_key(DATA_DIR)
DEMO = environment.is_demo
# Passes new trust values on without blurring them. The demo's values are no secret.
EXACT_TRUST = bool(environment.number("FILMTRUST_EXACT_TRUST", default=0, most=1)) or DEMO

# Catalogue sources. None is contacted until the operator turns it on.

TMDB_TOKEN = environment.token("FILMTRUST_TMDB_TOKEN")
LETTERBOXD_URL = "https://letterboxd.com"
TMDB_API_URL = "https://api.themoviedb.org/3"
WIKIDATA_API_URL = "https://www.wikidata.org/w/api.php"
WIKIDATA_QUERY_URL = environment.web_address(
    "FILMTRUST_WIKIDATA_QUERY_URL", "https://query.wikidata.org/sparql"
)

# Address

SITE_URL = environment.site_url()
_host, _ = split_domain_port(urlsplit(SITE_URL).netloc)
_https = SITE_URL.startswith("https:")
ALLOWED_HOSTS = [_host] if SITE_URL else []
if DEMO or not SITE_URL:
    ALLOWED_HOSTS += ["localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [SITE_URL] if SITE_URL else []
# The demo has no secrets, and must open on loopback even where FILMTRUST_URL names a real site.
SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _https and not DEMO
SECURE_SSL_HOST = urlsplit(SITE_URL).netloc or None
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _https else 0
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if _https else None
ALLAUTH_TRUSTED_PROXY_COUNT = environment.number("FILMTRUST_PROXIES", default=int(_https), most=9)
# Cookies ignore ports, so the demo would otherwise sign people out of a site beside it.
SESSION_COOKIE_NAME = "demo-sessionid" if DEMO else "sessionid"

DEBUG = bool(environment.number("FILMTRUST_DEBUG", default=0, most=1))
if DEBUG and SITE_URL:
    raise ImproperlyConfigured(
        "FILMTRUST_DEBUG and runserver show private data, so neither works with FILMTRUST_URL."
    )

# Mail

_mail = environment.mail_server()
SENDS_MAIL = _mail is not None
DEFAULT_FROM_EMAIL = environment.mail_sender(default=f"filmtrust@{_host or 'localhost'}")
if _mail:
    EMAIL_HOST, EMAIL_PORT = _mail["host"], _mail["port"]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = _mail["user"], _mail["password"]
    EMAIL_USE_SSL, EMAIL_USE_TLS = _mail["ssl"], _mail["starttls"]
    EMAIL_TIMEOUT = 10
else:
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

# Code

# From the top layer down. Each depends only on those after it.
OWN_APPS = [
    "filmtrust",
    "connect",
    "clubs",
    "recommend",
    "movies",
    "social",
    "notifications",
    "accounts",
]
INSTALLED_APPS = [
    *OWN_APPS,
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
    "allauth.socialaccount",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
]

MIDDLEWARE = [
    "filmtrust.server.health.health_middleware",
    "django.middleware.security.SecurityMiddleware",
    "filmtrust.middleware.api_middleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "filmtrust.server.call_stack.roomy_stack_middleware",
    "movies.middleware.ContentSecurityPolicyMiddleware",
    "accounts.double_submit.DoubleSubmitMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "filmtrust.middleware.MemberMiddleware",
    "filmtrust.middleware.language_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.EmptySiteMiddleware",
    "filmtrust.middleware.SignInRequiredMiddleware",
    "filmtrust.middleware.TimeZoneMiddleware",
    "filmtrust.views.browser_cache.private_pages_middleware",
    "filmtrust.middleware.RefusalMiddleware",
    "filmtrust.moderation.middleware.MergedFilmMiddleware",
]

HOOKS = {
    "site_set_up": "clubs.site_club.start_site_club",
    "movielens_chosen": "filmtrust.movielens.jobs.start_movielens_load",
    "site_renamed": "clubs.site_club.rename_site_club",
    "member_joined": "clubs.site_club.join_site_club",
    "password_reset": "connect.revoking.revoke_credentials",
    "import_undone": "clubs.sheets.accepting.offer_scores_again",
}

MESSAGE_WRITERS = {
    "event": "notifications.mail.write_event",
    "digest": "filmtrust.home.digest.write_digest",
    "announcement": "clubs.chat.write_announcement",
}

ROOT_URLCONF = "filmtrust.urls"
CSRF_FAILURE_VIEW = "filmtrust.views.errors.csrf_failure"

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {
    "default": environment.postgresql()
    or {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "filmtrust.sqlite3",
        "CONN_MAX_AGE": None,
        # Writers queue for the lock instead of failing, and a commit survives a power cut.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": """
                PRAGMA journal_mode=WAL;
                PRAGMA synchronous=FULL;
                PRAGMA journal_size_limit=67108864;
                PRAGMA mmap_size=2147418112;
                PRAGMA cache_size=-32768
            """,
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
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": QUEUES}}
FILE_UPLOAD_PERMISSIONS = 0o600
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "common.logs.DiscreetFormatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "ERROR"},
        "filmtrust": {"level": "INFO"},
        "httpx": {"level": "WARNING"},  # Below this it logs each address, and a chat's is a secret.
        "gunicorn.error": {"level": "WARNING", "propagate": True},
        "gunicorn.access": {"level": "WARNING"},
        "waitress.queue": {"level": "ERROR"},  # It warns whenever a request waits for a thread.
    },
}

# Pages

LANGUAGE_CODE = "en"
# Each is named in its own language, so that a reader finds theirs on any page.
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LOCALE_PATHS = [ASSETS_DIR / "locale"]
FORMAT_MODULE_PATH = "common.formats"
TIME_ZONE = "UTC"
FORM_RENDERER = "common.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.l10n",
                "django.templatetags.static",
                "django.contrib.humanize.templatetags.humanize",
                "template_partials.templatetags.partials",
                "common.templatetags.dates",
                "common.templatetags.forms",
                "common.templatetags.navigation",
                "common.templatetags.text",
                "common.templatetags.translating",
                "accounts.templatetags.members",
                "movies.templatetags.films",
                "clubs.templatetags.nights",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.context_processors.site_name",
                "accounts.context_processors.sign_on_name",
                "notifications.context_processors.bell",
                "movies.context_processors.tmdb",
                "filmtrust.views.demo.demo_flag",
            ],
        },
    }
]
STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [] if _package == ASSETS_DIR else [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "filmtrust.server.static.Storage"},
}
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
ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "accounts.forms.SignInForm",
    "reset_password": "accounts.forms.ForgottenPasswordForm",
    "reset_password_from_key": "accounts.forms.NewPasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SIGNUP_REDIRECT_URL = "welcome"
ACCOUNT_EMAIL_VERIFICATION = "none"  # allauth would let whoever gets the link confirm it.
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[FilmTrust] "
ACCOUNT_SESSION_REMEMBER = True
# A whole club may share one address, so the tight limit is on wrong passwords for one account.
ACCOUNT_RATE_LIMITS = {
    "login": "1200/m/ip",
    "login_failed": "60/m/ip,5/5m/key",
    "signup": "200/m/ip,1000/h/ip",
    "reset_password": "30/m/ip,5/h/key",
    "reset_password_from_key": "60/m/ip",
}
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
SIGN_ON = environment.sign_on()
SOCIALACCOUNT_ADAPTER = "accounts.sign_on.provider.SignOnAdapter"
MFA_SUPPORTED_TYPES = ["totp", "webauthn", "recovery_codes"]
MFA_FORMS = {
    "activate_totp": "accounts.forms.AuthenticatorAppForm",
    "add_webauthn": "accounts.passkeys.AddKeyForm",
    "login_webauthn": "accounts.passkeys.SignInWithKeyForm",
    "authenticate_webauthn": "accounts.passkeys.SecondStepKeyForm",
    "reauthenticate_webauthn": "accounts.passkeys.ConfirmWithKeyForm",
}
MFA_PASSKEY_LOGIN_ENABLED = True
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "FilmTrust"
MFA_TOTP_TOLERANCE = 1
