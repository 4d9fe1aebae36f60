"""A faster `{% url %}`, for the loops over players in a live screen's snapshot."""

from functools import lru_cache

from django import template
from django.urls import reverse

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=4096)
def cached_url(name: str, *args: str | int) -> str:
    """Reverse a route, and remember the answer.

    Every command redraws the snapshot, and `{% url %}` would reverse each player's address again
    each time. Use `{% url %}` everywhere else.
    """
    return reverse(name, args=args)
