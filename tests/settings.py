"""The product's own settings, kept away from the user's data folder."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="shuffleup-tests-")
os.environ["SHUFFLEUP_DATA_DIR"] = _data.name
# Wherever the tests are run, a new house is on UTC and counts in dollars.
os.environ |= {"SHUFFLEUP_COMPUTER_ZONE": "UTC", "LANGUAGE": "en_US"}

from shuffleup.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
NAMED_HOSTS = ["testserver"]
if (_database := DATABASES["default"])["ENGINE"].endswith("sqlite3"):  # noqa: F405
    _database["OPTIONS"]["init_command"] += "; PRAGMA reverse_unordered_selects=ON"
    _database["OPTIONS"]["cached_statements"] = 2_000
