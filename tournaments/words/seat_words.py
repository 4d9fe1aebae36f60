"""Name a table or a seat in the language that is in force."""

from django.utils.translation import gettext


def table_label(number: int, name: str = "") -> str:
    """Such as "table 2" or "Kitchen"."""
    return name or gettext("table %(number)s") % {"number": number}


def chair_label(table: str, seat: int) -> str:
    """Such as "table 2, seat 5"."""
    return gettext("%(table)s, seat %(seat)s") % {"table": table, "seat": seat}
