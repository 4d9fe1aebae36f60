"""`shuffleup`, with its time ahead by the seconds in the file `skip` of its data folder."""

import sys
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from shuffleup.cli import main

if __name__ == "__main__":
    skip, real_now = Path(sys.argv[sys.argv.index("--data-dir") + 1], "skip"), timezone.now
    timezone.now = lambda: real_now() + timedelta(seconds=skip.exists() and float(skip.read_text()))
    main()
