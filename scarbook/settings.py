from pathlib import Path

import django_stubs_ext
import environ

from scarbook.folder import data_folder, secret_key

django_stubs_ext.monkeypatch()
env = environ.Env()

DATA = data_folder()
_PACKAGE = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside this package; a checkout keeps them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

SECRET_KEY = secret_key(DATA)
DEBUG = env.bool("SCARBOOK_DEBUG", default=False)
LAN = env.bool("SCARBOOK_LAN", default=False)
# A laptop's address and name change from table to table. On its own it answers only to names that cannot be
# registered on the internet, so that no web page can point a name of its own at it.
_PRIVATE_NAMES = ["127.0.0.1", "[::1]", ".localhost", ".test", ".local", ".lan", ".internal", ".home.arpa"]
ALLOWED_HOSTS = ["*"] if LAN else _PRIVATE_NAMES
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = None
ROOT_URLCONF = "scarbook.urls"

INSTALLED_APPS = [
    "accounts",
    "campaign",
    "characters",
    "combat",
    "accounts.site.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "servestatic",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "accounts.middleware.SignedIn",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["campaign.templatetags.pages"],
        },
    }
]

DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA / "scarbook.sqlite3",
        "OPTIONS": {
            # Writers queue for the lock at once, and an acknowledged action survives a power cut.
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [{"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"}]
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Cookies ignore the port, so Django's usual names would clash with other apps on this computer.
SESSION_COOKIE_NAME = "scarbook_session"
CSRF_COOKIE_NAME = "scarbook_csrf"
# A rest or an encounter has a few fields for each of up to 2,000 characters.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000

STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static"]
SERVESTATIC_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "handlers": {"terminal": {"class": "logging.StreamHandler", "level": "ERROR"}},
    # Errors only: a warning about a missing page would write down its address, which may be a secret link.
    "loggers": {"django": {"handlers": ["terminal"], "level": "ERROR"}},
}
