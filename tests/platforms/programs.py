"""Find the programs that .ci/platforms installs."""

import os
import shutil
from pathlib import Path

import pytest

from tests.servers import ROOT

FOLDER = Path(os.environ.get("SHUFFLEUP_TEST_PLATFORMS", ROOT / ".platforms"))


def required(name):
    """A program on the path, or a file in the folder."""
    found = shutil.which(name) or ((FOLDER / name).exists() and str(FOLDER / name))
    return found or pytest.skip(f"{name} is not installed. Run .ci/platforms.")
