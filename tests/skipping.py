"""`shuffleup` with seeded draws, and its time ahead by the seconds in its data folder's `skip`."""

import random
import sys
from datetime import timedelta
from pathlib import Path

from django.utils import timezone

from shuffleup.cli import main

if __name__ == "__main__":
    skip, real_now = Path(sys.argv[sys.argv.index("--data-dir") + 1], "skip"), timezone.now
    timezone.now = lambda: real_now() + timedelta(seconds=skip.exists() and float(skip.read_text()))
    # Each command gets its own generator, so a preview or a retry does not change a later draw.
    random.SystemRandom = lambda: random.Random(0)
    main()
