"""A hash of the templates and static files, so that an open screen can tell it is out of date."""

import hashlib
from pathlib import Path


def of_folders(*folders: Path) -> str:
    digest = hashlib.sha256()
    for path in sorted(path for folder in folders for path in folder.rglob("*")):
        if path.is_file():
            digest.update(path.read_bytes())
    return digest.hexdigest()[:8]
