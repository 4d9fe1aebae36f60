"""Django's cookie storage for messages, such as "The levels are saved", under another name.

Cookies ignore the port, so the default name would clash with other Django sites on a laptop.
Django has no setting for this name. Its session storage would write to the database instead.
"""

from django.contrib.messages.storage.cookie import CookieStorage


class Storage(CookieStorage):
    cookie_name = "shuffleup_notices"
