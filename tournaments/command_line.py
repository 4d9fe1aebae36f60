"""What this user types to run the program, for the advice in messages and on pages."""

import os
import shlex
from pathlib import Path

COMMAND = os.environ.get("SHUFFLEUP_STARTED_AS", "shuffleup")


def typed(words: str, data_dir: Path) -> str:
    """A whole command. Without its folder, it would act on the default folder's data."""
    folder = f'"{data_dir}"' if os.name == "nt" else shlex.quote(str(data_dir))
    return f"{COMMAND} {words} --data-dir {folder}"


def needs_database_url() -> bool:
    """Then the folder is not enough. The URL holds a password, so advice never shows it."""
    return bool(os.environ.get("DATABASE_URL"))
