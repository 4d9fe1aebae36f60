"""The language that this computer is set to."""

import ctypes
import locale
import os
import plistlib
import re
import sys
from pathlib import Path

from common.languages import ENGLISH, LANGUAGES

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # in the order that gettext reads them
_MACOS_PREFERENCES = "Library/Preferences/.GlobalPreferences.plist"


def preferred() -> str:
    """Return the first of the user's languages that guests can read, or else English."""
    codes = (re.split(r"[^a-z]", name.lower())[0] for name in _names())
    return next((code for code in codes if code in LANGUAGES), ENGLISH)


def _names() -> list[str]:
    """Return names such as "de_CH.UTF-8" or "pt-BR"."""
    for name in _VARIABLES:
        if value := os.environ.get(name):
            return value.split(":")
    if sys.platform == "win32":
        return [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    try:
        preferences = plistlib.loads((Path.home() / _MACOS_PREFERENCES).read_bytes())
    except (OSError, ValueError, RuntimeError):  # It is not a Mac, or the user has no home.
        return []
    return list(preferences.get("AppleLanguages", []))
