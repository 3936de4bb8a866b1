import secrets
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from rulesets import RULESETS
from scarbook.database.folder import data_folder

django_stubs_ext.monkeypatch()
env = environ.Env()


def _address(name: str) -> SplitResult:
    try:
        parts: SplitResult = urlsplit(env.str(name).rstrip("/"))
        _ = parts.port
    except ValueError:
        raise ImproperlyConfigured(f"{name} is not a well-formed address: check its host and port.") from None
    return parts


DATA = data_folder()
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

# A stand-in until the database is open: see scarbook/database/secret_key.py.
SECRET_KEY = secrets.token_urlsafe(48)
DEBUG = env.bool("SCARBOOK_DEBUG", default=False)
LAN = env.bool("SCARBOOK_LAN", default=False)
# A laptop's address and name change from table to table. On its own it answers only to names that cannot be
# registered on the internet, so that no web page can point a name of its own at it.
_PRIVATE_NAMES = ["127.0.0.1", "[::1]", ".localhost", ".test", ".local", ".lan", ".internal", ".home.arpa"]
ALLOWED_HOSTS = ["*"] if LAN else _PRIVATE_NAMES

# The one setting for hosting behind a proxy.
PUBLIC_URL = env.str("SCARBOOK_URL", default="").rstrip("/")
if PUBLIC_URL:
    _url = _address("SCARBOOK_URL")
    if _url.scheme != "https" or not _url.hostname or _url.path:
        raise ImproperlyConfigured("SCARBOOK_URL must be an HTTPS address with no path, such as https://example.org")
    ALLOWED_HOSTS = [_url.hostname, "127.0.0.1", "localhost"]
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _url.netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if PUBLIC_URL else None
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        **{name: [NONE] for name in ("default-src", "base-uri", "frame-ancestors")},
        **{name: [SELF] for name in ("script-src", "style-src", "connect-src", "form-action")},
        "img-src": [SELF, "data:"],
    }
}

ROOT_URLCONF = "scarbook.urls"

INSTALLED_APPS = [
    "web",
    "accounts",
    "campaign",
    "characters",
    "combat",
    "table",
    "campaign.admin_site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "django_htmx",
    "axes",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "scarbook.serving.static_files.CompressedStaticFilesMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "accounts.middleware.RenewingSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.newcomers.NewcomerMiddleware",
    "accounts.middleware.SignedIn",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    # Last, since it calls the view.
    "web.middleware.ActionMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates", *(ruleset.folder / "templates" for ruleset in RULESETS.values())],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["web.template_tags"],
        },
    }
]

_database: dict[str, Any] = {
    "ENGINE": "scarbook.database.sqlite",
    "NAME": DATA / "scarbook.sqlite3",
    "TEST": {"NAME": ":memory:"},
    "OPTIONS": {
        # Writers queue for the lock at once, and an acknowledged action survives a power cut (on macOS, by fullfsync).
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
if _database_url := env.str("DATABASE_URL", default=""):
    if _address("DATABASE_URL").scheme not in ("postgres", "postgresql"):
        raise ImproperlyConfigured("DATABASE_URL must start with postgresql://. Leave it unset for SQLite.")
    _database = env.db_url_config(_database_url) | {"ENGINE": "scarbook.database.postgresql"}
    _database.setdefault("OPTIONS", {})["pool"] = {
        "min_size": 2,
        "max_size": 10,
        "timeout": 8,
        # While PostgreSQL is down, start afresh every second. The pool's own pauses would grow to minutes.
        "reconnect_timeout": 1,
        "reconnect_failed": lambda pool: pool.check(),
    }
DATABASES = {"default": _database}
# Bytes of rendered rows and log entries for each process to keep. A table needs 200,000, and PostgreSQL is for clubs.
CACHED_PARTS_SIZE = 48_000_000 if _database_url else 1_000_000
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# Guesses lock one username on one address, so nobody can lock out the rest of the table.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = AXES_ENABLE_ADMIN = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "accounts/locked.html"
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_ENGINE = "accounts.sessions"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# A server adds an ending of its own to each: see accounts/cookies.py.
SESSION_COOKIE_NAME = "scarbook_session"
CSRF_COOKIE_NAME = "scarbook_csrf"
NEWCOMER_COOKIE_NAME = "scarbook_newcomer"
# The admin's messages would otherwise go in a cookie that every Django app on this computer shares.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"
# A rest or an encounter has a few fields for each of up to 2,000 characters.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
# A roster of 5 MB can be pasted, and comes back from its preview.
DATA_UPLOAD_MAX_MEMORY_SIZE = 20_000_000

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True
# Browsers ask each time whether a file has changed, so that no page runs old scripts after an upgrade.
SERVESTATIC_MAX_AGE = 0
SERVESTATIC_ALLOW_ALL_ORIGINS = False
FILE_UPLOAD_PERMISSIONS = 0o600

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "scarbook.serving.logs.WithoutSecretLinks"}},
    "handlers": {"terminal": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "loggers": {name: {"handlers": ["terminal"], "level": "ERROR"} for name in ("django", "axes", "psycopg")},
}
