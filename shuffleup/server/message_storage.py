"""Where a notice such as "The levels are saved" waits for the next page."""

from django.contrib.messages.storage.cookie import CookieStorage


class Storage(CookieStorage):
    cookie_name = "shuffleup_notices"  # Cookies ignore the port, so Django's name could clash.
