"""Settings for both a laptop and a club's server. Environment variables choose between them."""

import sys
from pathlib import Path
from urllib.parse import urlsplit

import environ

from shuffleup import computer, data_dir, fingerprint

env = environ.Env()

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries locale/, templates/ and static/ in this package; a checkout has them beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DATA_DIR = data_dir.prepare()
SECRET_KEY = env.str("SHUFFLEUP_SECRET_KEY", "") or data_dir.secret_key(DATA_DIR)
DEBUG = env.bool("SHUFFLEUP_DEBUG", False)
# This machine's addresses change while it serves, so `hosts.OwnHostsOnly` does the checking.
ALLOWED_HOSTS = ["*"]
NAMED_HOSTS = env.list("SHUFFLEUP_ALLOWED_HOSTS", default=[])
# Where phones reach this server. Pages opened on localhost put it in their links and QR codes.
PUBLIC_URL = env.str("SHUFFLEUP_PUBLIC_URL", "").rstrip("/")
# In its place, a server that listens on all of this machine's addresses sets its port here.
OPEN_PORT = env.int("SHUFFLEUP_OPEN_PORT", 0)
# True behind an HTTPS proxy, where the server may be open to the internet.
IS_PUBLIC = PUBLIC_URL.startswith("https://")
if IS_PUBLIC:
    NAMED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "tournaments",
    "players",
    "tables",
    "floor",
    "records",
]

MIDDLEWARE = [
    "shuffleup.server.middleware.Guard",  # first, so that every response gets its policy header
    "django.middleware.security.SecurityMiddleware",
    "shuffleup.server.hosts.OwnHostsOnly",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

ROOT_URLCONF = "shuffleup.urls"

_CACHED_LOADER = "django.template.loaders.cached.Loader"
_LOADERS = ["django.template.loaders.filesystem.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ],
            # Installing template_partials as an app would set these, but loads Django's admin too.
            "loaders": [("template_partials.loader.Loader", [(_CACHED_LOADER, _LOADERS)])],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "screens.templatetags.figures",
                "screens.templatetags.commands",
                "screens.templatetags.sentences",
                "screens.templatetags.cached_urls",
                "screens.templatetags.decks",
                "template_partials.templatetags.partials",
            ],
        },
    }
]

if env.str("DATABASE_URL", ""):
    DATABASES = {"default": env.db_url("DATABASE_URL")}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / data_dir.DATABASE_FILE,
        }
    }
DATABASES["default"] |= {"CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}
if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    DATABASES["default"]["OPTIONS"] = {
        # A deferred transaction that later writes fails at once instead of waiting its turn.
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # FULL: an acknowledged command survives a flat battery, not only a crash.
        # On macOS that also takes fullfsync, or the write may stay in the drive's cache.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    }
else:
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 3,
        # Otherwise PostgreSQL takes longer to parse and plan a tap's queries than to run them.
        "server_side_binding": True,
        "prepare_threshold": 2,
    } | DATABASES["default"].get("OPTIONS", {})

_MEMORY_CACHE = {
    "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
    "OPTIONS": {"MAX_ENTRIES": 20_000},
}
CACHES = {
    "default": _MEMORY_CACHE,  # It holds the counts of rate limits.
    # This one is separate, so that a flood of guesses cannot evict the codes that a room has open.
    "opened_codes": _MEMORY_CACHE | {"LOCATION": "opened_codes", "TIMEOUT": 24 * 60 * 60},
}

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

LOGIN_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "tournaments.access.password_validators.MinimumLengthValidator"},
    {"NAME": "tournaments.access.password_validators.CommonPasswordValidator"},
]
# Cookies ignore the port, so default names would clash with other Django sites on a laptop.
_COOKIES = "shuffleup_demo" if env.bool("SHUFFLEUP_IS_A_SIDE_DEMO", False) else "shuffleup"
SESSION_COOKIE_NAME = f"{_COOKIES}_session"
CSRF_COOKIE_NAME = f"{_COOKIES}_csrf"
MESSAGE_STORAGE = "shuffleup.server.message_storage.Storage"
SESSION_COOKIE_AGE = 365 * 24 * 60 * 60
# Browsers ignore this header on plain http, and log an error about it on every page.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if IS_PUBLIC else None
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = IS_PUBLIC
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = IS_PUBLIC
SECURE_HSTS_SECONDS = IS_PUBLIC * 365 * 24 * 60 * 60
SECURE_REDIRECT_EXEMPT = ["^health$"]
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None  # Never the host that a request names.
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if IS_PUBLIC else []
# The limit is for each web process. On Windows the event loop can watch only 512 sockets in all.
MOST_STREAMS = env.int("SHUFFLEUP_MOST_STREAMS", 200 if sys.platform == "win32" else 3_000)
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # A roster's preview has four fields for each row.
DATA_UPLOAD_MAX_NUMBER_FILES = 1_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_500_000
MOST_UPLOAD_BYTES = 150_000_000  # enough for years of Tournament Director saves

COMPUTER_TIME_ZONE = computer.time_zone()  # the house's time zone on the first start
TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"  # A page is in English unless it asks for its room's language.
TRANSLATIONS = _ASSETS / "locale"

BUILD = fingerprint.of_folders(_ASSETS / "static", _ASSETS / "templates")
# With the fingerprint in the URL, browsers can cache files forever and never mix two versions.
STATIC_URL = f"/static/{BUILD}/"
STATICFILES_DIRS = [_ASSETS / "static"]

CELERY_BROKER_URL = env.str("CELERY_BROKER_URL", "")
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 3, "socket_connect_timeout": 2}
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_TIMEZONE = env.str("TZ", "UTC")
CELERY_BEAT_SCHEDULE_FILENAME = str(DATA_DIR / "beat-schedule")
JOB_RUNNER = "shuffleup.celery.send_job" if CELERY_BROKER_URL else "records.job_runner.perform"

DEFAULT_FROM_EMAIL = env.str("SHUFFLEUP_MAIL_FROM", "")
SENDS_MAIL = bool(DEFAULT_FROM_EMAIL and env.str("SHUFFLEUP_MAIL_URL", ""))
EMAIL_TIMEOUT = 30
if SENDS_MAIL:
    vars().update(env.email_url("SHUFFLEUP_MAIL_URL"))

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"without_secrets": {"()": "shuffleup.server.logs.Formatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "without_secrets"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        # 4xx responses are not logged: the user sees them, and their paths may hold a secret link.
        "django": {"handlers": [], "level": "ERROR"},
        "django.security.DisallowedHost": {"level": "CRITICAL"},
    },
}
