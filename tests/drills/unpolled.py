"""`shuffleup` without the hub's poll, so that only a notification can wake a stream."""

from unittest import mock

import django

from shuffleup.cli import main

if __name__ == "__main__":
    real_setup = django.setup

    def setup(**options):
        real_setup(**options)
        mock.patch("screens.live.hub._POLL_SECONDS", 3600).start()

    django.setup = setup
    main()
