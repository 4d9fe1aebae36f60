"""Translated text that templates cannot write themselves: scripts' sentences, and tables' names."""

from django import template
from django.utils import translation
from django.utils.html import json_script

from common import catalogs, languages
from poker.event.seating import Layout
from tournaments.words import seat_words

register = template.Library()


@register.simple_tag
def script_sentences() -> str:
    """static/js/es5/words.js reads this. Scripts are written in English, which needs nothing."""
    language = translation.get_language() or languages.ENGLISH
    if language == languages.ENGLISH:
        return ""
    return json_script(catalogs.for_scripts(translation.to_locale(language)), "words")


@register.filter
def table_label(layout: Layout) -> str:
    """`Layout.label` is always in English."""
    return seat_words.table_label(layout.number, layout.name)
