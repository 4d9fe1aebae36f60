"""The product's own settings, kept away from the user's data folder."""

import os
import tempfile

_data = tempfile.TemporaryDirectory(prefix="shuffleup-tests-")
os.environ["SHUFFLEUP_DATA_DIR"] = _data.name
# Wherever the tests are run, a new house is on UTC and counts in dollars.
os.environ |= {"SHUFFLEUP_COMPUTER_ZONE": "UTC", "LANGUAGE": "en_US"}

from shuffleup.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
