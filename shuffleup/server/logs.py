"""Keep secret links out of the log."""

import logging
import re

_LINK = re.compile(r"/(in|deal|helper)/[\w-]{16,}")


class Formatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _LINK.sub(r"/\1/…", super().format(record))
