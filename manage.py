#!/usr/bin/env python3
"""Django's management commands, for people who work on Shuffle Up. Hosts use run.py."""

import os
import sys

from django.core.management import execute_from_command_line

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "shuffleup.settings")
    execute_from_command_line(sys.argv)
