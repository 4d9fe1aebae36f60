"""What this user types to run the program."""

import os

COMMAND = os.environ.get("SHUFFLEUP_STARTED_AS", "shuffleup")
