"""Mark a button or a form as a command, for static/js/live/commands.js to send."""

import json

from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString

from tournaments.commands import registry

register = template.Library()


@register.simple_tag(takes_context=True)
def command(context: template.Context, kind: str, **arguments: object) -> SafeString:
    """Write the attributes that make a button or a form send a command.

    The address is relative on purpose. The console and each table both take commands at
    `do/<kind>`, so a button needs to know neither which screen it is on nor the route's arguments.
    """
    if registry.find(kind).clashes and kind != "undo":
        arguments["as_of"] = context["tournament"].sequence
    given = {name: value for name, value in arguments.items() if value not in (None, "")}
    return format_html('data-command="do/{}" data-values="{}"', kind, json.dumps(given))
