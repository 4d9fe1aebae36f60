"""What PyInstaller takes of Django. Its own hook takes all of it, and runs the settings."""

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

# Django imports these by name, so PyInstaller cannot see that they are needed.
_BY_NAME = (
    *("contrib.auth", "contrib.contenttypes", "contrib.messages", "contrib.sessions"),
    *("contrib.staticfiles", "core.cache", "core.files", "core.serializers", "conf.urls"),
    "core.mail",
    *("db.backends.sqlite3", "db.migrations", "middleware", "template", "templatetags", "views"),
)
_LANGUAGES = ("en", "de", "es", "fr", "pt", "pt_BR")

hiddenimports = [
    *(name for part in _BY_NAME for name in collect_submodules(f"django.{part}")),
    *(f"django.conf.locale.{language}.formats" for language in _LANGUAGES),
    "django.core.management.commands.migrate",
]
datas = collect_data_files(
    "django",
    includes=[
        *("forms/templates", "views/templates", "contrib/auth/*.gz"),
        *(f"conf/locale/{language}/**/*.mo" for language in _LANGUAGES),
    ],
)
